// Stands in for the source of PyScript's Python package, which ships as bytecode instead.
export default {};

// Stands in for PyScript's plugins and for the source of its Python package, which ships as bytecode.
export default {};

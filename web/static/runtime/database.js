// Stands in for PyScript's use of IndexedDB, which throws where storage is blocked.
export default class extends Map {
  constructor() {
    super();
  }
  sync() {}
  close() {}
}

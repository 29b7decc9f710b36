// Stands in for PyScript's package cache: IndexedDB is slow to open, and throws where storage is blocked.
export default class extends Map {
  constructor() {
    super();
  }
  sync() {}
  close() {}
}

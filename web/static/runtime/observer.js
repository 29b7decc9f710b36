// PyScript would search every redrawn node for Python to run. The page has one script, there from the start.
export class MutationObserver {
  observe() {}
}

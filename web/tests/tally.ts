/** Ends the output with the line that `cargo xtask test` counts. */

import type { Reporter, TestCase, TestResult } from "@playwright/test/reporter";

export default class Tally implements Reporter {
  private readonly counts = { passed: 0, failed: 0 };

  onTestEnd(_: TestCase, { status }: TestResult): void {
    this.counts[status === "passed" ? "passed" : "failed"]++;
  }

  onEnd(): void {
    console.log(`${this.counts.passed} passed, ${this.counts.failed} failed`);
  }
}

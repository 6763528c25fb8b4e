// Prints each result, and then the counts in the form that `cargo xtask test` adds up.
import { inspect } from "node:util";
import type { TestEvent } from "node:test/reporters";

export default async function* report(events: AsyncIterable<TestEvent>) {
  let [passed, failed] = [0, 0];
  for await (const event of events) {
    if (event.type === "test:pass") {
      passed++;
      yield `${event.data.name} ... ok\n`;
    } else if (event.type === "test:fail") {
      failed++;
      yield `${event.data.name} ... FAILED\n${inspect(event.data.details.error.cause)}\n`;
    } else if (event.type === "test:stderr" || event.type === "test:stdout") {
      yield event.data.message;
    }
  }
  yield `${passed} passed, ${failed} failed\n`;
}

// Makes what the lab sends reach the page late, though always in order.

/** Runs in the page, before its own scripts. Tests steer it through `window.slowLine`. */
export function installSlowLine() {
  const waiting = [];
  let held = false;
  let nextDelay = () => 0;

  function deliver() {
    while (!held && waiting[0]?.due) waiting.shift().arrive();
  }

  window.slowLine = {
    hold(holding) {
      held = holding;
      deliver();
    },
    delay(most, seed) {
      let state = seed + 1;
      const random = () => (state = (state * 48271) % 2147483647) / 2147483647;
      nextDelay = () => (seed === null ? most : most * random());
    },
  };

  const slowed = (Line) =>
    class extends Line {
      constructor(address) {
        super(address);
        window.slowLine.line = this;
        this.addEventListener("message", (event) => {
          if (!event.isTrusted) return;
          const delay = nextDelay();
          if (!delay && !held && waiting.length === 0) return;
          event.stopImmediatePropagation();
          const message = {
            due: false,
            arrive: () => this.dispatchEvent(new MessageEvent("message", { data: event.data })),
          };
          waiting.push(message);
          setTimeout(() => {
            message.due = true;
            deliver();
          }, delay);
        });
      }
    };
  window.WebSocket = slowed(WebSocket);
  window.Worker = slowed(Worker);
}

// The state that the pencil draws, in a rule with more than two.

import { element, html, say } from "../dom.js";
import { watch } from "../lab.js";

export let drawnState = 1;

/** @param {() => void} listener */
export const onChooseState = (listener) => element("swatches").addEventListener("click", listener);

watch(
  ({ rule }) => rule.states,
  (states) => {
    /** @param {number} state */
    const title = (state) => [`State ${state}`, states[state].name].filter(Boolean).join(": ");
    /** @param {number} state */
    function choose(state) {
      drawnState = state;
      say("drawn-state", title(state));
    }
    choose(drawnState < states.length ? drawnState : 1);
    const swatches = states.slice(1).map(({ colour }, index) => {
      const state = index + 1;
      const names = { title: title(state), ariaLabel: title(state) };
      const swatch = html("input", { type: "radio", name: "state", checked: state === drawnState, ...names });
      swatch.onchange = () => choose(state);
      swatch.style.backgroundColor = colour;
      return swatch;
    });
    element("swatches").replaceChildren(...swatches);
    element("palette").hidden = states.length === 2;
  },
);

// Who plays. To the API, the three ways differ only in the list of seats.

import { inBrowser } from "../state/storage.js";
import { t } from "../strings/index.js";
import { el } from "../ui/dom.js";
import { radioField, selectField, textField } from "../ui/fields.js";

export function ownNameField({ limits }) {
  const value = inBrowser.get("name");
  return textField(t.yourName, { value, placeholder: t.player, maxlength: limits.max_name_length });
}

export function playersField(rules) {
  const { min_players, max_players, max_name_length } = rules.limits;
  const numbers = Array.from({ length: max_players }, (_, index) => index + 1);
  const levels = rules.bot_levels.map((level) => [level, t.levels[level] ?? level]);

  const opponent = radioField(t.opponent, "segments", Object.entries(t.opponents), inBrowser.get("opponent"));
  const name = ownNameField(rules);
  const level = selectField(t.level, levels, inBrowser.get("level") ?? "easy");
  const count = selectField(t.playerCount, numbers.slice(min_players - 1).map((each) => [each, each]));
  const guests = numbers.slice(1).map((number) => textField(t.playerNumber(number), { maxlength: max_name_length }));
  const seatedGuests = () => guests.slice(0, count.value - 1);

  const otherSeats = {
    bot: () => [{ bot: level.value }],
    screen: () => seatedGuests().map((guest, index) => ({ name: guest.value ?? t.playerNumber(index + 2) })),
    link: () => seatedGuests().map(() => ({})),
  };

  function showFields() {
    const shown = { bot: [level], screen: [count, ...seatedGuests()], link: [count] }[opponent.value];
    for (const each of [level, count, ...guests]) each.element.hidden = !shown.includes(each);
  }

  showFields();
  const fields = el("div", { class: "fields" }, [name, level, count, ...guests].map((each) => each.element));
  return {
    element: el("div", { class: "stack", onchange: showFields }, opponent.element, fields),
    get value() {
      const unnamed = opponent.value === "bot" ? t.player : t.playerNumber(1);
      return [{ name: name.value ?? unnamed }, ...otherSeats[opponent.value]()];
    },
    remember() {
      for (const [key, { value }] of Object.entries({ opponent, name, level })) inBrowser.set(key, value);
    },
  };
}

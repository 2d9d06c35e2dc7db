// What an invite link opens.

import { ownNameField } from "../home/players.js";
import { gameLink } from "../state/places.js";
import { keepSeats } from "../state/seats.js";
import { inBrowser } from "../state/storage.js";
import { playerName, t } from "../strings/index.js";
import { el } from "../ui/dom.js";
import { form } from "../ui/form.js";

export function joinForm(api, rules, game, invite) {
  const name = ownNameField(rules);
  const seated = game.players.filter((player) => player.name ?? player.bot);

  async function join() {
    inBrowser.set("name", name.value);
    keepSeats(await api.joinGame(game.id, name.value ?? t.playerNumber(seated.length + 1), invite));
    location.replace(gameLink(game.id));
  }

  return el(
    "section",
    { class: "card notice" },
    el("h1", {}, t.invited(t[game.kind].name)),
    el("p", {}, `${t.players}: ${seated.map(playerName).join(", ")}`),
    form({}, t.join, join, name.element),
    el("a", { class: "quiet", href: gameLink(game.id) }, game.you ? t.backToSeat : t.watch),
  );
}

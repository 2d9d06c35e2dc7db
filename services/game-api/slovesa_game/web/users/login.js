// What the link for another device opens. It asks first: anyone can send such a link.

import { nullOn } from "../api/problem.js";
import { HOME, replaceScreen } from "../state/routes.js";
import { currentUser, keepUser } from "../state/user.js";
import { t } from "../strings/index.js";
import { button, el } from "../ui/dom.js";
import { notice } from "../ui/notice.js";

const TOKEN = /^slovesa\.user\.[\w.-]+$/;

/** @param {Visit} visit */
export async function loginScreen({ api, route: { login: token } }) {
  const user = TOKEN.test(token) && (await api.getMe(token).catch(nullOn("unauthorized")));
  if (!user) return notice(t.login.expired);
  const present = currentUser();

  const accept = () => {
    keepUser(user, token);
    replaceScreen(HOME);
  };

  return el(
    "section",
    { class: "card notice" },
    el("h1", {}, t.login.question(user.name)),
    present && present.id !== user.id
      ? el("p", { class: "refusal" }, t.login.replaces(present.name))
      : el("p", {}, t.login.help),
    button({ class: "button primary large" }, accept, t.login.accept),
    button({ class: "quiet" }, () => replaceScreen(HOME), t.cancel),
  );
}

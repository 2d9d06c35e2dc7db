// The page's addresses. They are fragments, so an invite never reaches a server's log. None holds a token.

export const HOME = "#";

export const gameLink = (game) => `#${new URLSearchParams({ game })}`;

export const inviteLink = (game, invite) => new URL(`#${new URLSearchParams({ game, invite })}`, location).href;

export function currentPlace() {
  const fields = new URLSearchParams(location.hash.slice(1));
  return { game: fields.get("game"), invite: fields.get("invite") };
}

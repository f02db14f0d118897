/** What an agent's client lists in every prompt: the skills that it has installed. */
export interface Listing {
  skills: number;
  /** Characters of their names, and of their descriptions. */
  names: number;
  descriptions: number;
}

export interface ClientListing {
  client: string;
  /** About how many characters the skills add to every prompt, while they fit. */
  size(listing: Listing): number;
  /** What its built-in skills leave. Null where the client has none. */
  budget: number | null;
  past: string;
}

export const CHARACTERS_PER_TOKEN = 4;

const nameAndDescription = ({ skills, names, descriptions }: Listing): number =>
  names + descriptions + "- : \n".length * skills;

/** Measured on the real clients, and checked against them by `npm run test:agents`. */
export const CLIENT_LISTINGS = {
  claude: {
    client: "Claude Code",
    size: nameAndDescription,
    budget: 30_000 - 6400,
    past: "descriptions are dropped. With a context of 200k tokens, not 1M, its built-in skills leave no room for any",
  },
  codex: {
    client: "Codex",
    size: ({ skills, names }) => 2 * names + "- : (file: r0//SKILL.md)\n".length * skills,
    budget: 21_760,
    past: "skills are left out",
  },
  opencode: { client: "OpenCode", size: nameAndDescription, budget: null, past: "" },
} satisfies Record<string, ClientListing>;

export function noListing(): Listing {
  return { skills: 0, names: 0, descriptions: 0 };
}

export function addListing(sum: Listing, { skills, names, descriptions }: Listing, sign: 1 | -1 = 1): Listing {
  sum.skills += sign * skills;
  sum.names += sign * names;
  sum.descriptions += sign * descriptions;
  return sum;
}

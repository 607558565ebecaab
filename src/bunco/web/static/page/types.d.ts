/** What the server sends a pad (views/guest/pad_state.py and live/score_news.py), and what a pad sends back. */

type Occupant = string | null;
type Outcome = "bunco" | "mini" | "two" | "one" | "miss" | "wipeout";
/** Which keys the pad shows: for counting points, for every roll, or for just the result. */
type Keypad = "count" | "rolls" | "result";

/** One entry, with the score that it led to. */
interface Entry {
  id: string | null;
  kind: "start" | "roll" | "tally" | "result";
  team: number | null;
  seat: number | null;
  /** Who had that seat then. */
  roller: Occupant;
  outcome: Outcome | null;
  dice: number[] | null;
  points: number[];
  next: number | null;
  tallied: boolean;
  buncos: string[];
  /** For each Bunco, the team that got its points. */
  buncoTeams: (number | null)[];
  minis: string[];
  winners: Occupant[] | null;
}

interface Score {
  /** Changes when the laptop opens the night anew. `seq` can be compared only within one opening. */
  opening: string;
  seq: number;
  token: string;
  table: number;
  bell: boolean;
  call: "done" | "play" | "bell" | "tie_break" | "once_around" | "finish_turn" | "over";
  owed: number;
  /** Only the table can say whether a tie-break has begun. */
  inDoubt: boolean;
  wasAsked: boolean;
  /** The table has its result, but the bell has been withdrawn. */
  falseBell: boolean;
  /** The laptop's clock, in ms. */
  now: number;
  head: number[];
  entries: Entry[];
  rollsIn?: number | null;
}

interface PadState {
  night: string;
  key: string;
  me: string | null;
  game: number;
  round: number;
  target: number;
  /** Null in a timed round. */
  bellAt: number | null;
  bellComes: string;
  /** A tie-break is one roll each. */
  oneRoll: boolean;
  /** A tie-break ends as soon as a team is ahead. */
  firstPoint: boolean;
  needsPoints: boolean;
  appThrows: boolean;
  /** The head table in a round on paper: it counts points for two teams, and has no result. */
  nameless: boolean;
  /** The night's own terms, as they stand in mid-sentence. */
  words: Record<
    | "bunco"
    | "aBunco"
    | "buncos"
    | "bell"
    | "ring"
    | "bellRings"
    | "bellHasRung"
    | "mini"
    | "wipeout"
    | "speaker"
    | "headTable",
    string
  >;
  /** The lines of the rules that the group has reworded, by key. One that is dropped or too long is blank. */
  ownLines: Record<string, string>;
  lesson: string | null;
  seats: Occupant[];
  names: string[];
  credited: Occupant[];
  effects: Record<Outcome, { points: number; ends_turn: boolean; wipes: boolean }>;
  score: Score;
}

interface Command {
  do: string;
  id: string;
  game: number;
  round: number;
  table: number;
  after: string | null;
  /** When, by the laptop's clock. */
  tapped: number;
  bunco?: number;
  was?: string;
  player?: string;
  begun?: boolean;
  team?: "A" | "B";
  points?: number;
  seat?: number;
  outcome?: Outcome;
  winners?: Occupant[];
}

/** A tap that waits on the phone. */
interface Tap {
  command: Command;
  key: string;
  token: string;
  /** When, by the phone's clock. */
  made?: number;
  /** The table as the pad showed it afterwards, for the Speaker if the tap is refused. */
  saw: Pick<Entry, "points" | "buncos" | "minis" | "winners">;
  /** Its place in the night, once the laptop has saved it. */
  seq?: number;
  /** Why the laptop would not take it. */
  refused?: string;
  /** The laptop saved it, and has since been restored without it. */
  lost?: boolean;
  /** Set once it is among the saved taps, which all nights share. */
  night?: string;
}

/** What becomes of taps that a restore lost. */
type Fate = "send" | "drop" | "set aside";

/** Everything that the pad draws. */
interface View {
  state: PadState;
  score: Score;
  entries: Entry[];
  keypad: Keypad;
  firstSeat: number | null;
  unsent: number;
  cutOff: boolean;
  timeIsUp: boolean;
  trouble: string;
  heardAt: number;
  /** The id prefix of this phone's own taps. */
  phone: string;
}

// What the daemon sends, as docs/api.md describes it. Only the type checker reads this file.

type Mode = "play" | "quick" | "advisor" | "trainer";
type Values = Record<string, number>;
type Value = boolean | number | string | number[];
type Message = { do?: string; position?: number; [field: string]: unknown };
type Done = { sender: string; n: number | null; error?: string; invitation?: Invitation };
type Invitation = { code: string; seconds: number; url: string; qr: string[] };
type Point = [number, number];
type Child = import("./dom.js").Tag | string | number | false | null | undefined | Child[];

interface Hand {
  cards: string[];
  total: number;
  soft: boolean;
  seat: number | null;
  name: string | null;
  place: string | null;
  stake: number | null;
  insurance: number | null;
  turn: boolean;
  face_down: number;
  outcome: string | null;
  net: number | null;
}

interface Player {
  player: number | null;
  name: string;
  seat: number | null;
  state: string | null;
  bank: number | null;
  net: number;
  bet: number | null;
}

interface Question {
  asked: string;
  standard: string;
  running_count: number | null;
  decks_left: number | null;
  true_count: number | null;
  unit: number | null;
  ramp: string[];
}

interface Mistake {
  source: string;
  asked: string;
  given: string | number;
  right: string | number | null;
  hand: number[];
  count: string;
  standard: string | null;
  cost_in_bets: number | null;
  cost: number | null;
  values: Values;
  working: string;
}

interface Drill {
  name: string;
  stage: string;
  cards: string[];
  progress: [number, number] | null;
  starts_at: number | null;
  count: string;
  decks_left: number | null;
  seconds: number | null;
  to_learn: number | null;
}

type Keyed = { id: number; card: string | null; place: string | null; key: string | null };

interface Advisor {
  seats: number;
  mine: number[];
  stage: string;
  next: string;
  parked: boolean;
  same_upcard: boolean;
  places: string[];
  keyed: Keyed[];
  shuffle: { reason: string; after: number; cards: number } | null;
  groups: Record<string, number> | null;
  net: number | null;
  new_rules: boolean;
}

interface Status {
  mode: Mode;
  position: number;
  legal: { do: string; action?: string; player?: number }[];
  currency: string;
  players: Player[];
  student: number;
  house_rules: string[];
  count: string | null;
  running_count: number | null;
  true_count: number | null;
  cards_seen: number | null;
  unseen: number[] | null;
  hands: Hand[];
  dealer: Hand | null;
  cell: string | null;
  advice: string | null;
  values: Values;
  played: string | null;
  insure: boolean | null;
  edge: number | null;
  bet: number | null;
  advisor: Advisor | null;
  drill: Drill | null;
  question: Question | null;
  correction: Mistake | null;
  lcd: string[];
  leds: string[];
  digits: string;
  keys: Record<string, string>;
  set_aside: string | null;
  faults: Record<string, string>;
}

type Rows = Record<string, string[]>;
type Chart = { hard: Rows; soft: Rows; pairs: Rows; by_cards?: Rows };
type Lines = { net: Point[]; right: Point[] };
type Score = { name: string; asked: number; right: number; cost_in_bets: number; cost: number };

interface PlayerRecord extends Lines {
  player: number;
  cells: Record<string, [number, number]>;
  weakest: Score[];
  drills: Score[];
  mistakes: Mistake[];
}

interface Field {
  name: string;
  label: string;
  help: string;
  lockable: boolean;
  kind: "switch" | "choice" | "whole" | "number" | "list" | "text";
  options?: [Value, string][];
}

interface Settings {
  values: Record<string, Value>;
  defaults: Record<string, Value>;
  pinned: string[];
  preset: string | null;
  house_rules: string[];
  edge: number | null;
}

type PlanRow = {
  count: number;
  frequency: number;
  edge: number;
  error: number;
  units: number;
  bet: number;
};

interface Plan {
  id: string;
  in_use: boolean;
  title: string;
  game: string[];
  verdict: string;
  summary: string;
  figures: [string, string][];
  by: string;
  ramp: [string, number][];
  bankroll: number;
  win_per_hour: number;
  deviation_per_hour: number;
  counts: (PlanRow & { text: string[] })[];
}

type PairedBrowser = { id: string; name: string; address: string; guest: boolean };

/** The latest of each part. Those that may be missing come only to a page that follows them. */
interface Parts {
  me: { id: string; guest: boolean; player: number | null; paired: boolean; held: number[] };
  status: Status;
  segments: number[];
  chart: Chart | null;
  record: Lines;
  form?: { fields: Field[]; presets: { name: string; title: string }[] };
  settings?: Settings;
  plans?: { progress: number | null; failure: string | null; made: Plan[] };
  browsers?: PairedBrowser[];
  history?: PlayerRecord;
}

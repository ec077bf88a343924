// What the daemon sends. `python -m scripts.page_types` writes this from its Structs.

interface Claim {
  id: string;
  phone: string;
  player: number | null;
  name: string | null;
  refused: boolean;
}

interface Browser {
  id: string;
  guest: boolean;
  player: number | null;
  paired: boolean;
  held: number[];
  connected: number[];
  elsewhere: number[];
  shared: boolean;
  was: number | null;
  alone: boolean;
  claim: Claim | null;
  to_answer: Claim[];
  codes: Record<string, "cancelled" | "expired" | "good" | "replaced" | "used">;
}

interface Legal {
  do: string;
  action?: "hit" | "stand" | "double" | "split" | "surrender" | "insure" | "decline" | null;
  player?: number | null;
}

interface Shuffle {
  what: "shuffle";
  discards: boolean;
}

interface Dealt {
  what: "dealt";
}

interface InsuranceLost {
  what: "insurance lost";
  amount: number;
}

interface ComputerPlayed {
  what: "computer played";
  action: "hit" | "stand" | "double" | "split" | "surrender" | "insure" | "decline";
}

interface HandEnded {
  what: "hand ended";
  hand: number;
}

interface DealerDrew {
  what: "dealer drew";
  hand: number;
}

interface HandGivenUp {
  what: "hand given up";
}

interface RoundOver {
  what: "round over";
  result: "blackjack" | "lose" | "push" | "win";
}

interface TournamentWon {
  what: "tournament won";
}

interface ShownAnswer {
  player: number | null;
  source: string;
  asked: string;
  given: "hit" | "stand" | "double" | "split" | "surrender" | "insure" | "decline" | number;
  right: "hit" | "stand" | "double" | "split" | "surrender" | "insure" | "decline" | number | null;
  given_hands: number;
  right_hands: number;
  correct: boolean;
  seconds: number;
  slow: boolean;
  close_call: "hit" | "stand" | "double" | "split" | "surrender" | "insure" | "decline" | null;
  taken_back: boolean;
  hand: number[];
  upcard: number | null;
  count: string;
  decks_left: number | null;
  standard: "basic" | "exact" | "indices" | null;
  cost_in_bets: number | null;
  cost: number | null;
  values: Record<string, number>;
  working: string;
}

interface Graded {
  what: "graded";
  answer: ShownAnswer;
}

interface StagePassed {
  what: "stage passed";
  name: string;
}

interface DrillLeft {
  what: "drill left";
  name: "counting" | "decks" | "flash" | "index" | "ramp" | "real deck" | "real table" | "tags" | "test" | "true count";
  right: number;
  asked: number;
}

interface ImpossibleCard {
  what: "impossible card";
}

interface ShownPlayer {
  player: number | null;
  name: string;
  seat: number | null;
  state: "betting" | "broke" | "ceiling" | "no bank" | "out" | "playing" | "ready" | "sitting out" | "waiting" | null;
  bank: number | null;
  net: number;
  bet: number | null;
  can_repeat: boolean;
  drill: "counting" | "decks" | "flash" | "index" | "ramp" | "real deck" | "real table" | "tags" | "test" | "true count" | null;
  awaited: boolean;
  hands: number;
  sides: Record<string, number>;
  most_hands: number;
  chips: number | null;
  place: number | null;
}

interface ShownTournament {
  round: number;
  rounds: number;
  playoff: boolean;
  button: number;
  limits: [number, number];
  leaders: string[];
  winners: string[];
}

interface OfferedSideBet {
  name: string;
  title: string;
  short: string;
  on: string;
  pays: [string, number][];
  edge: number | null;
}

interface Rules {
  decks: 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8;
  hit_soft_17: boolean;
  double: "10-11" | "9-11" | "any" | "none";
  double_after_split: boolean;
  max_hands: 1 | 2 | 3 | 4;
  resplit_aces: boolean;
  surrender: boolean;
  blackjack_pays: "1:1" | "2:1" | "3:2" | "6:5" | "7:5";
  dealer_peeks: boolean;
  original_bets_only: boolean;
  early_surrender: "any" | "no" | "ten";
  hit_split_aces: boolean;
  double_after_hit: boolean;
  charlie: 0 | 5 | 6 | 7;
  dealer_wins_ties: boolean;
  insurance: boolean;
}

interface ShownSideBet {
  name: string;
  short: string;
  stake: number;
  line: string | null;
  net: number | null;
}

interface ShownHand {
  cards: string[];
  total: number;
  soft: boolean;
  seat: number | null;
  split: number;
  player: number | null;
  name: string | null;
  stake: number | null;
  insurance: number | null;
  turn: boolean;
  face_down: number;
  remark: "bet back" | "blackjack" | "charlie" | "surrender" | "tie loses" | null;
  outcome: "blackjack" | "bust" | "lose" | "push" | "surrender" | "win" | null;
  net: number | null;
  place: string | null;
  sides: ShownSideBet[];
}

interface ShownInput {
  id: number;
  card: string | null;
  place: string | null;
  key: string | null;
}

interface ShownShuffle {
  reason: string;
  after: number;
  cards: number;
  impossible: string | null;
  before_impossible: number | null;
}

interface ShownAdvisor {
  seats: number;
  mine: number[];
  stage: "between" | "deal" | "dealer" | "over" | "play" | "showdown";
  between_rounds: boolean;
  next: string;
  parked: boolean;
  same_upcard: boolean;
  turning_up: boolean;
  chosen: "hit" | "stand" | "double" | "split" | "surrender" | "insure" | "decline" | null;
  places: string[];
  keyed: ShownInput[];
  more_keyed: boolean;
  shuffle: ShownShuffle | null;
  groups: Record<string, number> | null;
  count: string;
  factor: number | null;
  insurance_values: Record<string, number>;
  insurance_index: string;
  insured: boolean;
  net: number | null;
  new_rules: boolean;
}

interface ShownTeaching {
  title: string;
  hand: number;
  hands: number;
  says: string[];
  wanted: "hit" | "stand" | "double" | "split" | "surrender" | "insure" | "decline" | null;
  chips: number;
  finished: boolean;
}

interface ShownTag {
  tag: number;
  cards: string[];
}

interface ShownTray {
  cards: number;
  decks: number;
}

interface Slip {
  shoe: number;
  round: number;
  kind: "bet" | "count" | "play";
  asked: string;
  cards: string[];
  upcard: string | null;
  count: string;
  running_count: number;
  decks_left: number;
  given: "hit" | "stand" | "double" | "split" | "surrender" | "insure" | "decline" | number;
  right: "hit" | "stand" | "double" | "split" | "surrender" | "insure" | "decline" | number;
  given_hands: number;
  right_hands: number;
  index: string;
  cost: number;
}

interface ShownReport {
  passed: boolean;
  finished: boolean;
  rounds: number;
  asked: number;
  right: number;
  seconds: number;
  errors: Slip[];
  cost_per_100: number;
  win_per_100: number | null;
}

interface ShownDrill {
  name: "counting" | "decks" | "flash" | "index" | "ramp" | "real deck" | "real table" | "tags" | "test" | "true count";
  stage: string;
  cards: string[];
  progress: [number, number] | null;
  starts_at: number | null;
  count: string;
  decks_left: number | null;
  seconds: number | null;
  to_learn: number | null;
  result: ShownAnswer | null;
  score: [number, number] | null;
  in_course: boolean;
  tags: ShownTag[];
  pace: number | null;
  counts: number[];
  tray: ShownTray | null;
  seats: ShownPlayer[];
  report: ShownReport | null;
}

interface ShownStage {
  name: string;
  title: string;
  short: string;
  drill: string;
  state: "later" | "next" | "not needed" | "passed";
  pass_answers: number;
  pass_percent: number;
  pass_seconds: number;
  asked: number;
  right: number;
  seconds: number;
}

interface ShownQuestion {
  asked: "bet" | "decks left" | "running count" | "tag" | "true count";
  standard: string;
  halves: boolean;
  running_count: number | null;
  decks_left: number | null;
  true_count: number | null;
  unit: number | null;
  ramp: string[];
}

interface BoxStatus {
  mode: "advisor" | "lesson" | "play" | "quick" | "trainer";
  position: number;
  legal: Legal[];
  event: Shuffle | Dealt | InsuranceLost | ComputerPlayed | HandEnded | DealerDrew | HandGivenUp | RoundOver | TournamentWon | Graded | StagePassed | DrillLeft | ImpossibleCard | null;
  paused: boolean;
  currency: string;
  set_aside: string | null;
  players: ShownPlayer[];
  student: number;
  banks: (number | null)[];
  betting: boolean;
  shuffle_next: boolean;
  confirm_hit: boolean;
  tournament: ShownTournament | null;
  side_bets: OfferedSideBet[];
  rules: Rules | null;
  house_rules: string[];
  count: string | null;
  running_count: number | null;
  true_count: number | null;
  cards_seen: number | null;
  unseen: number[] | null;
  hands: ShownHand[];
  dealer: ShownHand | null;
  cell: string | null;
  advice: "hit" | "stand" | "double" | "split" | "surrender" | "insure" | "decline" | null;
  values: Record<string, number>;
  reason: string;
  meanings: Record<string, string>;
  even_money: boolean;
  standard: "basic" | "exact" | "indices" | null;
  index: string;
  played: "hit" | "stand" | "double" | "split" | "surrender" | "insure" | "decline" | null;
  insure: boolean | null;
  edge: number | null;
  bet: number | null;
  bet_hands: number;
  undo: string | null;
  advisor: ShownAdvisor | null;
  lesson: ShownTeaching | null;
  drill: ShownDrill | null;
  course: ShownStage[];
  question: ShownQuestion | null;
  correction: ShownAnswer | null;
  lcd: string[];
  leds: ("dealer" | "lose" | "player" | "push" | "win")[];
  digits: string;
  dark: boolean;
  keys: Record<string, string>;
  refused: string | null;
  faults: Record<string, string>;
}

interface Chart {
  hard: Record<string, string[]>;
  soft: Record<string, string[]>;
  pairs: Record<string, string[]>;
  by_cards?: Record<string, string[]>;
}

interface RecordTotals {
  net: [number, number][];
  right: [number, number][];
}

interface FormField {
  name: string;
  label: string;
  help: string;
  lockable: boolean;
  kind: "choice" | "list" | "number" | "several" | "switch" | "text" | "whole";
  options: ([boolean | number | string | (number | string)[], string])[];
}

interface DrillWords {
  title: string;
  short: string;
  about: string;
}

interface Form {
  fields: FormField[];
  presets: Record<string, string>;
  drills: Record<string, DrillWords>;
  unlock_code: string;
}

interface ShownSettings {
  values: Record<string, boolean | number | string | (number | string)[]>;
  defaults: Record<string, boolean | number | string | (number | string)[]>;
  pinned: string[];
  preset: string | null;
  house_rules: string[];
  edge: number | null;
}

interface CountRow {
  count: number;
  frequency: number;
  frequency_error: number;
  edge: number;
  error: number;
  variance: number;
  variance_error: number;
  units: number;
  bet: number;
  hands: number;
}

interface ShownPlan {
  id: string;
  in_use: boolean;
  title: string;
  game: string[];
  verdict: "bankroll too small" | "loses" | "too close" | "wins";
  answer: string;
  remarks: string;
  figures: [string, string][];
  by: string;
  ramp: [string, number, number][];
  bankroll: number;
  hours: number | null;
  win_per_hour: number;
  deviation_per_hour: number;
  counts: CountRow[];
  count_table: string[][];
}

interface ShownPlans {
  progress: number | null;
  failure: string | null;
  made: ShownPlan[];
  asked: Record<string, string[]>;
  results: Record<string, string[]>;
}

interface ShownPhone {
  id: string;
  name: string;
  guest: boolean;
  player: number | null;
  shared: boolean;
  connected: boolean;
}

interface ShownSideTotal {
  title: string;
  short: string;
  bets: number;
  net: number;
}

interface ShownFinish {
  place: number;
  entrants: number;
  rounds: number;
  chips: number;
}

interface ShownScore {
  name: string;
  asked: number;
  right: number;
  cost_in_bets: number;
  cost: number;
  count: string;
}

interface ShownPractice {
  asked: number;
  right: number;
  accuracy: number;
  seconds: number | null;
  best: number | null;
}

interface ShownTest {
  passed: boolean;
  finished: boolean;
  rounds: number;
  asked: number;
  right: number;
  seconds: number;
  cost_per_100: number;
}

interface ShownDay {
  day: number;
  date: string | null;
  drills: Record<string, ShownPractice>;
  tests: ShownTest[];
}

interface ShownRecord {
  player: number | null;
  net: [number, number][];
  right: [number, number][];
  mistakes_cost: number;
  outcomes: Record<string, number>;
  side_bets: ShownSideTotal[];
  finishes: ShownFinish[];
  kinds: ShownScore[];
  drills: ShownScore[];
  weakest: ShownScore[];
  cells: Record<string, [number, number]>;
  mistakes: ShownAnswer[];
  days: ShownDay[];
  best_decks: Record<string, number>;
  in_test: boolean;
}

interface PanelParts {
  me: Browser;
  status: BoxStatus;
  segments: number[];
  chart: Chart | null;
  record: RecordTotals;
  form?: Form | null;
  settings?: ShownSettings | null;
  plans?: ShownPlans | null;
  browsers?: ShownPhone[] | null;
  history?: ShownRecord | null;
  inputs?: ShownInput[] | null;
}

interface Invitation {
  id: string;
  code: string;
  seconds: number;
  url: string;
  other_urls: string[];
  link: string;
  guest: boolean;
  qr: string[];
}

interface Done {
  sender: string;
  n: number | null;
  error?: string | null;
  sentence?: string | null;
  code?: string | null;
  repeated?: boolean;
  invitation?: Invitation | null;
}

// The page's own types. Those of the daemon are in daemon.d.ts. Only the type checker reads either.

type Mode = BoxStatus["mode"];
type Values = Record<string, number>;
type Value = ShownSettings["values"][string];
type Message = { do?: string; position?: number; [field: string]: unknown };
type Point = [number, number];
type Child = import("./dom.js").Tag | string | number | false | null | undefined | Child[];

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

interface Parts {
  plans?: { progress: number | null; failure: string | null; made: Plan[] };
}

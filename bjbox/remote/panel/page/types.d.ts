// The page's own types. Those of the daemon are in daemon.d.ts. Only the type checker reads either.

type Mode = BoxStatus["mode"];
type Values = Record<string, number>;
type Value = ShownSettings["values"][string];
type Message = { do?: string; position?: number; [field: string]: unknown };
type Point = [number, number];
type Child = import("./dom.js").Tag | string | number | false | null | undefined | Child[];

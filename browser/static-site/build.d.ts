// What scripts/bundle.js fills in.

/** The rules of the site's Battle of Ships cases. */
declare const REFEREE_RULES: import("../page/types.js").RulesSpec;

/** Each course, with the name of its program and whether its cases are under the usual rules. */
declare const COURSES: { course: import("../page/types.js").Course, title: string, program: string, is_usual: boolean }[];

declare const HAS_HANDOUT: boolean;

/** Pyodide's folder in the site, and the size of each file that is fetched from there. */
declare const PYODIDE: { folder: string, sizes: Record<string, number> };

/** The script of a sandbox's frame, and how a security policy names it. */
declare const FRAME: { script: string, hash: string };

declare module "pyodide/pyodide.asm.mjs";

declare module "*.py" {
  const text: string;
  export default text;
}

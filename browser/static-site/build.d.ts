// What scripts/bundle.js fills in.

/** The rules of the site's Battle of Ships cases. */
declare const REFEREE_RULES: import("../page/types.js").RulesSpec;

/** Each course, with the name of its program and whether its cases are under the usual rules. */
declare const COURSES: { course: import("../page/types.js").Course, title: string, program: string, is_usual: boolean }[];

declare const HAS_HANDOUT: boolean;

declare module "*.py" {
  const text: string;
  export default text;
}

// Reads what `dedale test` prints.

/**
 * @typedef {object} Verdict
 * @property {boolean} passed
 * @property {string} title The rest of the verdict's line, which starts with the replay's path.
 * @property {string} report What follows that line.
 * @property {{ file: string, line: number, column: number }} [place] Where the first error is, from 1.
 */

/**
 * The verdicts in the output so far. The report of the last one may be unfinished.
 * @param {string} output
 * @returns {Verdict[]}
 */
export function readVerdicts(output) {
  const withoutTotal = output.replaceAll("\r\n", "\n").replace(/^\d+ passed, \d+ failed\n?$/m, "");
  return withoutTotal.split(/^(?=ok {4}|FAIL {2})/m).flatMap((section) => {
    const [, mark, title, report] = section.match(/^(ok {4}|FAIL {2})(.*)\n([\s\S]*)/) ?? [];
    if (!mark) {
      return [];
    }
    const [, file, line, column] = report.match(/^ *--> (.+):(\d+):(\d+)$/m) ?? [];
    const place = file ? { file, line: Number(line), column: Number(column) } : undefined;
    return [{ passed: mark.startsWith("ok"), title, report: report.trim(), place }];
  });
}

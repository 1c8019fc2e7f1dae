import type { Command } from 'commander';
import type { MergeOptions } from '../api/merge.js';
import { addReportFlags, newCommand, type ReportFlags } from './flags.js';

const EXAMPLES = ['merge shards/*.json', 'merge shards/*.json --junit report.xml --html report.html'];

export function mergeCommand(): Command {
  return addReportFlags(newCommand('merge', 'join the shards of one run into its report', EXAMPLES, false))
    .argument('<file...>', 'what verify or fuzz printed with --shard I/N --json, for every I')
    .action(async (files: string[], { verbose, ...flags }: MergeOptions & ReportFlags) => {
      const [{ merge }, { showReport }] = await Promise.all([
        import('../api/merge.js'),
        import('./verdicts.js'),
      ]);
      showReport(await merge({ ...flags, files }), { ...flags, verbose });
    });
}

import type { Claim } from '../check/claim.js';
import type { Report } from '../check/report.js';
import { requireFinite } from '../model/assumptions.js';
import { AUDIT_KEYS, type AuditedOptions, readAudited } from './audited.js';
import { check, CHECK_KEYS, type CheckOptions } from './checking.js';
import { MODEL_KEYS, type ModelOptions } from './model-options.js';
import { readGrid, singleModel } from './model.js';
import { readKeys } from './options.js';
import type { Host } from './session.js';
import { modelFlags } from './verify.js';

/** Given a model, the claims are checked on that one. */
export interface AuditOptions extends AuditedOptions, ModelOptions, CheckOptions {}

/** Checks a user's formulas, claims files and manuscripts. */
export async function audit(given: AuditOptions, host: Host): Promise<Report> {
  const options = readKeys(given, [...AUDIT_KEYS, ...MODEL_KEYS, ...CHECK_KEYS]);
  const grid = MODEL_KEYS.some((key) => options[key] !== undefined) ? await readGrid(options) : undefined;
  const audited = await readAudited(options, grid?.dim !== undefined);
  if (!grid) return check({ ...audited, command: 'audit' }, options, host);

  const model = singleModel(grid);
  const warnings = requireFinite(grid.kernel, grid.teacher, grid.dim);
  const notes = [...audited.notes, ...grid.notes, ...warnings];
  const replay = (claim: Claim): string[] => [...audited.replay(claim), ...modelFlags(model, true)];
  return check({ command: 'audit', claims: audited.claims, model, notes, replay }, options, host);
}

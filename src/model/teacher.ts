import { polynomial } from './first.js';
import { memo } from './memo.js';
import type { Teacher } from './types.js';

export const readTeacher = memo((text: string): Teacher => ({
  kind: 'teacher',
  ...polynomial('teacher', text),
}));

import { polynomial } from './first.js';
import { memo } from './memo.js';
import type { Kernel } from './types.js';

export const readKernel = memo((text: string): Kernel => ({ kind: 'kernel', ...polynomial('kernel', text) }));

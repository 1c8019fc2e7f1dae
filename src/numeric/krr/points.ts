import { row, view, zeros, type View } from '../linear/view.js';
import { drawPoint, type Stream } from '../random.js';

/**
 * Uniform unit vectors, as rows, in coordinates whose first axis is the teacher's direction.
 * When d > n + 1 they are given in the orthonormal basis that they span with that axis (Bartlett's decomposition).
 * That changes no inner product, and makes the cost independent of d.
 */
export function trainingPoints(random: Stream, n: number, dim: number, into: Float64Array): View {
  if (dim <= n + 1) return freshPoints(random, view(into, n, dim), dim);
  const points = zeros(into, n, n + 1);
  for (let i = 0; i < n; i++) row(points, i)[i + 1] = drawPoint(random, row(points, i, i + 1), dim);
  return points;
}

/** Fills each row with the first coordinates of a uniform unit vector. */
export function freshPoints(random: Stream, points: View, dim: number): View {
  for (let i = 0; i < points.rows; i++) drawPoint(random, row(points, i), dim);
  return points;
}

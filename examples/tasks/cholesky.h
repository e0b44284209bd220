// The work of cholesky.cbc, in plain C. The matrix has RHO^|i - j| at (i, j), so a formula gives its factor.
#pragma once
#include <math.h>

enum { SIDE = 64 };
static const double RHO = 0.999;

// By columns, so that the inner loops run along memory.
struct tile {
  double at[SIDE][SIDE];
};

static inline void fill_tile(struct tile *tile, int row, int column) {
  for (int j = 0; j < SIDE; j++)
    for (int i = 0; i < SIDE; i++) tile->at[j][i] = pow(RHO, fabs((row - column) * SIDE + i - j + 0.0));
}

static inline void subtract_column(double *restrict from, const double *restrict column, double times) {
  for (int i = 0; i < SIDE; i++) from[i] -= column[i] * times;
}

// Replaces `tile` by X, where X * diagonal^T = tile. Given the same tile twice, it makes that its own factor.
static inline void solve_tile(const struct tile *diagonal, struct tile *tile) {
  for (int j = 0; j < SIDE; j++) {
    for (int k = 0; k < j; k++) subtract_column(tile->at[j], tile->at[k], diagonal->at[k][j]);
    double pivot = diagonal == tile ? sqrt(tile->at[j][j]) : diagonal->at[j][j];
    for (int i = 0; i < SIDE; i++) tile->at[j][i] = diagonal == tile && i < j ? 0 : tile->at[j][i] / pivot;
  }
}

// tile -= left * right^T
static inline void update_tile(const struct tile *left, const struct tile *right, struct tile *tile) {
  for (int j = 0; j < SIDE; j++)
    for (int k = 0; k < SIDE; k++) subtract_column(tile->at[j], left->at[k], right->at[k][j]);
}

static inline long count_wrong(const struct tile *tile, int row, int column) {
  long wrong = 0;
  for (int j = 0; j < SIDE; j++)
    for (int i = 0; i < SIDE; i++) {
      int below = (row - column) * SIDE + i - j;
      double exact = below < 0 ? 0 : pow(RHO, below) * (column || j ? sqrt(1 - RHO * RHO) : 1);
      wrong += !(fabs(tile->at[j][i] - exact) < 1e-9);
    }
  return wrong;
}

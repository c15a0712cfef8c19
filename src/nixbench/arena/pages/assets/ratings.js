// The port of arena/votes/ratings.py and stats/bradley_terry.py, for votes kept in a browser. Change them together.
// nixbenchRatings.rate([[agentA, agentB, "a" | "b" | "tie" | "neither"], ...]) gives the server's leaderboard.
globalThis.nixbenchRatings = (() => {
  "use strict";
  const PRIOR_TIES = 1, PRIOR_VARIANCE = 0.5, MAX_STEPS = 200;
  const MEAN = 1000, POINTS = 400 / Math.LN10, Z95 = 1.959963984540054;

  const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
  const dot = (a, b) => sum(a.map((x, i) => x * b[i]));
  const list = (n, item) => Array.from({ length: n }, (_, i) => item(i));
  const square = (n, cell) => list(n, (i) => list(n, (j) => cell(i, j)));
  const logistic = (odds) => 1 / (1 + Math.exp(-odds));
  const round = (x) => Math.floor(x * 100 + 0.5) / 100;

  function laplacian(weights, diagonal) {
    return square(weights.length, (i, j) => (i === j ? sum(weights[i]) + diagonal(i) : -weights[i][j]));
  }

  // The matrix is diagonally dominant, so elimination needs no pivoting.
  function invert(matrix) {
    const n = matrix.length;
    const rows = matrix.map((row, i) => row.concat(list(n, (j) => Number(i === j))));
    for (let k = 0; k < n; k++) {
      const pivot = (rows[k] = rows[k].map((x) => x / rows[k][k]));
      for (const row of rows) {
        const factor = row === pivot ? 0 : row[k];
        for (let j = k; factor && j < 2 * n; j++) row[j] -= factor * pivot[j];
      }
    }
    return rows.map((row) => row.slice(n));
  }

  function fit(wins, ties) {
    const n = wins.length;
    const games = square(n, (i, j) => wins[i][j] + wins[j][i] + ties[i][j]);
    let strength = list(n, () => 0), p, inverse;
    for (let steps = 0; steps < MAX_STEPS; steps++) {
      p = square(n, (i, j) => logistic(strength[i] - strength[j]));
      const prior = strength.map(logistic);
      const slope = list(n, (i) => sum(wins[i]) + sum(ties[i]) / 2 - dot(games[i], p[i]) + PRIOR_TIES * (0.5 - prior[i]));
      const weights = square(n, (i, j) => games[i][j] * p[i][j] * (1 - p[i][j]));
      inverse = invert(laplacian(weights, (i) => PRIOR_TIES * prior[i] * (1 - prior[i])));
      const step = inverse.map((row) => dot(row, slope));
      const longest = Math.max(...step.map(Math.abs));
      strength = strength.map((x, i) => x + step[i] / Math.max(1, longest));
      if (longest < 1e-7) break;
    }
    const residuals = square(n, (i, j) =>
      wins[i][j] * (1 - p[i][j]) ** 2 + wins[j][i] * p[i][j] ** 2 + ties[i][j] * (0.5 - p[i][j]) ** 2);
    const scatter = laplacian(residuals, () => PRIOR_VARIANCE);
    const means = inverse.map((row) => sum(row) / n), mean = sum(strength) / n;
    return inverse.map((row, i) => {
      const centred = row.map((x, j) => x - means[j]);
      return [strength[i] - mean, Math.sqrt(dot(centred, scatter.map((line) => dot(line, centred))))];
    });
  }

  function groups(games) {
    const found = [], seen = new Set();
    games.forEach((row, first) => {
      if (seen.has(first) || !sum(row)) return;
      const reached = new Set([first]);
      for (const i of reached) games[i].forEach((count, j) => count && reached.add(j));
      reached.forEach((i) => seen.add(i));
      found.push([...reached].sort((a, b) => a - b));
    });
    return found.sort((a, b) => b.length - a.length);
  }

  function rate(votes) {
    const agents = [...new Set(votes.flatMap(([a, b]) => [a, b]))].sort();
    const index = new Map(agents.map((agent, i) => [agent, i])), n = agents.length;
    const [wins, ties, neither] = list(3, () => square(n, () => 0));
    for (const [left, right, outcome] of votes) {
      const a = index.get(left), b = index.get(right);
      if (a === b) continue;
      if (outcome === "a") wins[a][b]++;
      else if (outcome === "b") wins[b][a]++;
      else if (outcome === "tie") ties[b][a] = ++ties[a][b];
      else if (outcome === "neither") neither[b][a] = ++neither[a][b];
      else throw new RangeError(`unknown outcome: ${outcome}`);
    }
    const games = square(n, (i, j) => wins[i][j] + wins[j][i] + ties[i][j]), bad = neither.map(sum);
    const ratings = groups(games).flatMap((members, group) => {
      const within = (counts) => members.map((i) => members.map((j) => counts[i][j]));
      const rows = fit(within(wins), within(ties)).map(([strength, error], place) => {
        const i = members[place], middle = MEAN + POINTS * strength, half = Z95 * POINTS * error;
        return {
          agent: agents[i], rating: round(middle), ci95: [round(middle - half), round(middle + half)], group: group + 1,
          wins: sum(wins[i]), losses: sum(wins.map((row) => row[i])), ties: sum(ties[i]), both_bad: bad[i],
        };
      });
      for (const row of rows) row.rank = 1 + rows.filter((other) => other.rating > row.rating).length;
      return rows.sort((a, b) => a.rank - b.rank);
    });
    const unrated = agents.flatMap((agent, i) => (bad[i] && !sum(games[i]) ? [{ agent, both_bad: bad[i] }] : []));
    return { ratings, unrated, votes: sum(games.map(sum)) / 2, both_bad: sum(bad) / 2, capped: 0 };
  }

  return { rate };
})();

//! 95% intervals around the results of sampled games.

/// The normal quantile behind them.
pub const Z: f64 = 1.959_963_984_540_054;

/// Wilson's interval around a share of so many games.
pub fn wilson(share: f64, games: u64) -> [f64; 2] {
    let games = games as f64;
    let middle = share + Z * Z / (2.0 * games);
    let spread = Z * (share * (1.0 - share) / games + (Z / (2.0 * games)).powi(2)).sqrt();
    let [low, high] = [middle - spread, middle + spread].map(|end| end / (1.0 + Z * Z / games));
    [low.clamp(0.0, share), high.clamp(share, 1.0)]
}

/// An interval around a score, given the share of draws. As in Agresti and Coull's interval, it adds
/// about two wins and two losses, so that a clean sweep does not look certain.
pub fn adjusted_wald(score: f64, draws: f64, games: u64) -> [f64; 2] {
    let played = games as f64;
    let games = games as f64 + Z * Z;
    let mean = score * played / games;
    let decisive = ((1.0 - draws) * played + Z * Z) / games;
    let spread = Z * ((decisive - mean * mean) / games).sqrt();
    [(mean - spread).clamp(-1.0, score), (mean + spread).clamp(score, 1.0)]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wilson_intervals_match_the_tables() {
        let rounded = |share| wilson(share, 10).map(|end| (end * 1e4).round());
        assert_eq!(rounded(0.5), [2366.0, 7634.0]);
        assert_eq!(rounded(0.0), [0.0, 2775.0]);
    }

    #[test]
    fn a_clean_sweep_is_not_certain() {
        let [low, high] = adjusted_wald(1.0, 0.0, 20);
        assert!((0.6..0.7).contains(&low) && high == 1.0, "{low} to {high}");
    }
}

// •\
kept // output: kept
// ÆüËÜ¸ì¤ÎÉ½\
hidden
// •\\
hidden

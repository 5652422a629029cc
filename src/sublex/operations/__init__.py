"""From word pairs to a few operations: alignment, changes and loci, hypotheses, reduction."""

"""Learning from word pairs: `learn`, `index`, and the models that they give."""

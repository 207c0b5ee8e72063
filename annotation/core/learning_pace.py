"""How closely a learned round follows the labels. The site and the benchmark share it."""

# The next terms in a queue stay where they are: one of them is on somebody's screen.
TERMS_HELD = 5
# This many new labels set off a re-ranking at once.
LABELS_A_RERANKING = 10

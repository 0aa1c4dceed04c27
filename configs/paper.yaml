# The method of Xiao, Liu and Chua (2002). Every formula is a reconstruction from the paper's prose;
# docs/method.md has them.
method: paper

# --- seed
seed_characters: 阿尔巴斯基
# How many cue words to start from, and those that must be among them ("" is no neighbour).
cue_words: 60
seed_cue_words: ["", 记者, 说, 据, 在, 到]

# --- query
# A pair of characters is answered with the first so many records that hold both.
results_per_query: 300
# Files that arrive after the first iteration are read in full, up to this many MB on disk at a time.
corpus_mb_per_iteration: 1000
# The same for a search engine. The other keys of this block are those of default.yaml.
web:
  order: pairs
  results_per_query: 300

# --- extract
# A string recurs if the segments so far hold it this often.
min_count: 2
# The longest candidate, in characters.
longest_name: 10

# --- score
# In s1, a substring weighs this much more than one that is a character shorter.
length_weight: 1.5
# s = s1 + context_weight * s2, and each part is from 0 to 1.
context_weight: 0.5
# A candidate is a name above this s. The paper gives no value. Raise it for fewer and surer names.
accept_threshold: 0.56
# t_p: a name teaches cue words if one type has this share of its confidence vector.
type_threshold: 0.8

# --- expand
# The best so many characters join in each iteration, if they stand in this share of the names,
# and at least twice. The paper gives neither value.
new_characters: 80
character_share: 0.001
# t_g: a word becomes a cue word above this probability of one type, if it stands beside so many
# typed names. The paper gives no such count.
cue_threshold: 0.5
cue_min_count: 3

# --- tag
# The paper's t_c = 5 belongs to its own scale of Conf, and ours grows with the number of names.
# So t_c is set where this share of the characters in accepted names lies above it.
tag_coverage: 0.95

# --- stop: when an iteration finds no new name, or at either of these
max_iterations: 650
max_names: 100000

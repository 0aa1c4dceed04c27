# Find the new names in your text, starting from the bundled model.
# A file of your own needs only the keys that differ, and `base:` to start from another config.

# learned: a tagger that adapts to the text, round by round. paper: see paper.yaml.
method: learned

# bundled: the first tagger is the bundled model, or --model. scratch: see scratch.yaml.
start: bundled

# A candidate is accepted as a name from this score on. Raise it for fewer and surer names.
min_score: 0.8

# From scratch only: the tagger is trained on a sample of the text, of up to this many characters.
# Time and memory grow with it.
sample_characters: 16000000

# The characters that the first names are found by.
seed_characters: 阿尔巴斯基

# Stop at this many iterations, or at this many names. New corpus files are still read afterwards.
max_iterations: 650
max_names: 1000000

# One iteration reads new corpus files up to this many MB on disk, and leaves the rest to the next.
corpus_mb_per_iteration: 1000

# With --source. Every config takes these values unless it gives its own; see docs/web.md.
web:
  # An iteration's budget: so many new queries, and so many results of each.
  queries_per_iteration: 50
  results_per_query: 20
  # promise: by the expected yield of new names. pairs: the paper's pairs of characters.
  order: promise
  # Brave searches one script at a time: simplified, traditional, or both for half the queries each.
  script: both
  # Stop when so many queries in a row have brought no new name.
  patience: 50
  # When many replies are empty and none of these has a result either, the engine is down.
  known_queries: [中国, 的, 斯]
  # Seconds between requests to the engine (null: its own rate limit), and to any other host.
  engine_pace: null
  host_pace: 1.0
  # So many hosts are fetched from at once.
  parallel_hosts: 8
  # A request that fails is sent again so often. A host that asks for a pause of more than
  # longest_wait seconds is left to a later run.
  retries: 2
  longest_wait: 60
  # The caps for one request: seconds, MB after decompression, and redirects.
  page_seconds: 20
  page_mb: 5
  redirects: 5

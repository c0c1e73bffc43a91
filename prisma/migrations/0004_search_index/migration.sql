-- Every search reads the whole list of entries that wait to be indexed, and one unlucky start empties it.
ALTER INDEX request_text_words_idx SET (gin_pending_list_limit = 256);

//! What is saved reaches the host's disc, however the program ends.

/* Hashing plain strings of bytes in each lane, for the schemes whose hashes are just that.
 *
 * WLF_INPUT is a header that lays them out for one hash and one kind of vector. Offsets and sizes
 * are in bytes, and fold away where they are constants. It supplies:
 *
 *   input            two blocks of BLOCK_BYTES in each lane: input_clear() zeroes them
 *   input_value()    adds the first bytes of a value, a multiple of 8
 *   input_numbers()  adds two numbers, each as four big-endian bytes
 *   input_pad()      pads the end of a message, and returns whether that took a second block
 *   hasher           a hash under way: hash_start(), or for SHA2 hash_resume() from a midstate
 *   hash_block()     absorbs the first block, and moves the second into its place
 *   hash_ahead()     does the work on the next block that needs only its first bytes
 *   hash_last()      absorbs a padded block, after that much work ahead, and writes the value */
#include WLF_INPUT

/* A message that is on its way. `in` holds its last `size` bytes, which are less than a block. */
typedef struct message {
  hasher hash;
  input in;
  unsigned size, length;
} message;

INLINE void message_add(message *m, const values *value) {
  input_value(&m->in, m->size, value, WLF_N);
  m->size += WLF_N, m->length += WLF_N;
  if (m->size >= BLOCK_BYTES) hash_block(&m->hash, &m->in), m->size -= BLOCK_BYTES;
}

SHARED void message_end(message *m, values *out) {
  if (input_pad(&m->in, m->size, m->length)) hash_block(&m->hash, &m->in);
  hash_last(&m->hash, &m->in, 0, out);
}

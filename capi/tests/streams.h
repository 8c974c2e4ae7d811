/* What the tests of streams share. */
#ifndef STREAMS_H
#define STREAMS_H

#include "common.h"

enum { HEADER_LEN = 70, HEAD_LEN = 12, SALT_AT = 14, IS_HOST = __STDC_HOSTED__ };

typedef int sealer_init(romulus_sealer *, size_t, const uint8_t *, const uint8_t *, size_t, const uint8_t *);
typedef int opener_init(romulus_opener *, uint8_t *, size_t, const uint8_t *, size_t, const uint8_t *);

/* These follow MEMBERS, and the last opener takes any. */
static sealer_init *const SEALERS[] = {romulus_n_sealer_init_with_salt, romulus_m_sealer_init_with_salt,
                                       romulus_t_sealer_init_with_salt};
static opener_init *const OPENERS[] = {romulus_n_opener_init, romulus_m_opener_init, romulus_t_opener_init,
                                       romulus_opener_init};

#endif

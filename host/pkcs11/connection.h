/* A connection to a Unix socket, or to a command's standard input and output. */
#ifndef WLF_PKCS11_CONNECTION_H
#define WLF_PKCS11_CONNECTION_H

#include <stdbool.h>
#include <stdio.h>
#include <sys/types.h>

typedef struct connection {
  int socket;
  FILE *in;
  pid_t child;
} connection;

/* `where` is unix:PATH, or a command for the shell. Close it even if this fails. */
bool connection_open(connection *c, const char *where);
bool connection_send(connection *c, const void *data, size_t size);
void connection_close(connection *c);

#endif

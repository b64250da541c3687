#include "host/pkcs11/connection.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { IDLE_SECONDS = 600, EXIT_MS = 5000 };

#ifndef SOCK_CLOEXEC /* macOS */
#define SOCK_CLOEXEC 0
#endif

extern char **environ;

static bool connect_to(connection *c, const char *path) {
  struct sockaddr_un address = {.sun_family = AF_UNIX};
  if (strlen(path) >= sizeof address.sun_path) return false;
  strcpy(address.sun_path, path);
  c->socket = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
  return connect(c->socket, (struct sockaddr *)&address, sizeof address) == 0;
}

/* No child gets a passphrase. */
static char **child_environment(void) {
  size_t count = 0, kept = 0;
  while (environ[count]) count++;
  char **chosen = calloc(count + 1, sizeof *chosen);
  for (size_t i = 0; chosen && i < count; i++) {
    const char *each = environ[i];
    bool is_secret = strstr(each, "WINTERLEAF_PASSPHRASE=") == each ||
                     strstr(each, "WINTERLEAF_NEW_PASSPHRASE=") == each;
    if (!is_secret) chosen[kept++] = environ[i];
  }
  return chosen;
}

static bool start(connection *c, const char *command) {
  int pair[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, pair) != 0) return false;
  c->socket = pair[0];
  char **environment = child_environment(), *arguments[] = {"sh", "-c", (char *)command, NULL};
  posix_spawn_file_actions_t actions;
  if (environment && posix_spawn_file_actions_init(&actions) == 0) {
    if (posix_spawn_file_actions_adddup2(&actions, pair[1], STDIN_FILENO) != 0 ||
        posix_spawn_file_actions_adddup2(&actions, pair[1], STDOUT_FILENO) != 0 ||
        posix_spawn(&c->child, "/bin/sh", &actions, NULL, arguments, environment) != 0) {
      c->child = 0;
    }
    posix_spawn_file_actions_destroy(&actions);
  }
  free(environment), close(pair[1]);
  return c->child != 0;
}

bool connection_open(connection *c, const char *where) {
  *c = (connection){.socket = -1};
  if (!(strncmp(where, "unix:", 5) == 0 ? connect_to(c, where + 5) : start(c, where))) return false;
  struct timeval idle = {.tv_sec = IDLE_SECONDS};
  setsockopt(c->socket, SOL_SOCKET, SO_RCVTIMEO, &idle, sizeof idle);
  setsockopt(c->socket, SOL_SOCKET, SO_SNDTIMEO, &idle, sizeof idle);
  return (c->in = fdopen(c->socket, "r")) != NULL;
}

bool connection_send(connection *c, const void *data, size_t size) {
  for (size_t done = 0; done < size;) {
    ssize_t sent = send(c->socket, (const char *)data + done, size - done, MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR) return false;
    if (sent > 0) done += (size_t)sent;
  }
  return true;
}

void connection_close(connection *c) {
  if (c->socket < 0) return;
  shutdown(c->socket, SHUT_RDWR); /* a forked child may hold it too */
  if (c->in) {
    fclose(c->in);
  } else {
    close(c->socket);
  }
  for (unsigned waited = 0; c->child && waitpid(c->child, NULL, WNOHANG) == 0; waited++) {
    if (waited == EXIT_MS) kill(c->child, SIGKILL);
    nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
  }
}

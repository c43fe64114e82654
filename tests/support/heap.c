#include "tests/support/heap.h"

#include <errno.h>
#include <stdlib.h>

/* Volatile, as compilers assume that malloc changes none of the program's variables. */
static _Thread_local volatile guint n_calls;

guint
heap_calls (void)
{
  return n_calls;
}

#ifdef SANITIZER_OWNS_HEAP

int __sanitizer_install_malloc_and_free_hooks (
    void (*on_malloc) (const volatile void *, size_t), void (*on_free) (const volatile void *));

static void
on_malloc (const volatile void *ptr, size_t size)
{
  n_calls++;
}

static void
on_free (const volatile void *ptr)
{
  n_calls++;
}

__attribute__ ((constructor)) static void
install_hooks (void)
{
  __sanitizer_install_malloc_and_free_hooks (on_malloc, on_free);
}

#else

/* glibc's own allocator. */
void *__libc_malloc (size_t size);
void *__libc_calloc (size_t nmemb, size_t size);
void *__libc_realloc (void *ptr, size_t size);
void *__libc_memalign (size_t alignment, size_t size);
void __libc_free (void *ptr);

void *
malloc (size_t size)
{
  n_calls++;
  return __libc_malloc (size);
}

void *
calloc (size_t nmemb, size_t size)
{
  n_calls++;
  return __libc_calloc (nmemb, size);
}

void *
realloc (void *ptr, size_t size)
{
  n_calls++;
  return __libc_realloc (ptr, size);
}

void *
aligned_alloc (size_t alignment, size_t size)
{
  n_calls++;
  return __libc_memalign (alignment, size);
}

int
posix_memalign (void **memptr, size_t alignment, size_t size)
{
  *memptr = aligned_alloc (alignment, size);
  return *memptr != NULL ? 0 : ENOMEM;
}

void
free (void *ptr)
{
  n_calls += ptr != NULL;
  __libc_free (ptr);
}

#endif

#include "tests/dsp/engine/heap.h"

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
on_malloc (const volatile void *block, size_t size)
{
  n_calls++;
}

static void
on_free (const volatile void *block)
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
void *__libc_calloc (size_t count, size_t size);
void *__libc_realloc (void *block, size_t size);
void *__libc_memalign (size_t alignment, size_t size);
void __libc_free (void *block);

void *
malloc (size_t size)
{
  n_calls++;
  return __libc_malloc (size);
}

void *
calloc (size_t count, size_t size)
{
  n_calls++;
  return __libc_calloc (count, size);
}

void *
realloc (void *block, size_t size)
{
  n_calls++;
  return __libc_realloc (block, size);
}

void *
aligned_alloc (size_t alignment, size_t size)
{
  n_calls++;
  return __libc_memalign (alignment, size);
}

int
posix_memalign (void **block, size_t alignment, size_t size)
{
  *block = aligned_alloc (alignment, size);
  return *block != NULL ? 0 : ENOMEM;
}

void
free (void *block)
{
  n_calls += block != NULL;
  __libc_free (block);
}

#endif

# The built-ins that are compiled like a user's own functions. Where the interpreter would find an
# error, these need only fail in some way, since it is then asked.
#
# Names that start with _ are the compiler's:
#
#   _list(n)          an empty list, with room for n items
#   _freeze(list)     a tuple of the items of a list that nothing else refers to
#   _truncate(list, n)
#   _at(sequence, i)  an item whose index is known to be in range
#   _integer(x)       x, which must be an integer
#   _number(x)        x, which must be an integer or a boolean, as an integer
#   _few_integers(l)  whether a list is sure to hold only integers, and a fixed few
#   _present(x)       x, which is known not to be None
#   _isqrt(n)
#   _leave()          hands the position to the interpreter

def concatenated(first, second):
    items = _list(len(first) + len(second))
    for item in first:
        items.append(item)
    for item in second:
        items.append(item)
    return items

def repeated(sequence, times):
    if abs(times) > 1 << 24:
        _leave()
    items = _list(len(sequence) * times)
    for _ in range(times):
        for item in sequence:
            items.append(item)
    return items

def items_at(sequence, indexes):
    items = _list(len(indexes))
    for i in indexes:
        items.append(_at(sequence, i))
    return items

def equal(first, second):
    if len(first) != len(second):
        return False
    for i in range(len(first)):
        if _at(first, i) != second[i]:
            return False
    return True

def ordering(first, second):
    for i in range(min(len(first), len(second))):
        a, b = _at(first, i), _at(second, i)
        if a != b:
            return -1 if a < b else 1
    return len(first) - len(second)

def contains(sequence, wanted):
    for item in sequence:
        if item == wanted:
            return True
    return False

def in_range(n, start, step, length):
    return (n - start) % step == 0 and (n - start) // step >= 0 and (n - start) // step < length

# place_of returns where a number is among some that ascend, or -1.
def place_of(ascending, n):
    low, high = 0, len(ascending)
    while high - low > 1:
        middle = (low + high) >> 1
        if ascending[middle] <= n:
            low = middle
        else:
            high = middle
    return low if ascending[low] == n else -1

def extreme(items, key, greatest):
    best, best_key, found = None, None, False
    for item in items:
        item_key = item if key == None else key(item)
        if not found or (item_key > best_key if greatest else item_key < best_key):
            best, best_key, found = item, item_key, True
    if not found:
        fail()
    return _present(best)

def builtin_list(iterable = ()):
    items = _list(8)
    for item in iterable:
        items.append(item)
    return items

def builtin_tuple(iterable = ()):
    return _freeze(builtin_list(iterable))

def builtin_reversed(iterable):
    items = builtin_list(iterable)
    return items[::-1]

def builtin_enumerate(iterable, start = 0):
    if abs(start) > 1 << 30:
        _leave()
    pairs = _list(8)
    for item in iterable:
        pairs.append((start + len(pairs), item))
    return pairs

def builtin_zip(*iterables):
    columns = [builtin_tuple(iterable) for iterable in iterables]
    rows = min([len(column) for column in columns])
    return [builtin_tuple([_at(column, row) for column in columns]) for row in range(rows)]

def builtin_any(iterable):
    for item in iterable:
        if item:
            return True
    return False

def builtin_all(iterable):
    for item in iterable:
        if not item:
            return False
    return True

def builtin_sum(iterable, start = 0):
    total = _integer(start)
    for item in iterable:
        total += _number(item)
    return total

# The sort keeps the order of equal items. For a few integers, it comes to a network of comparisons.
def builtin_sorted(iterable, key = None, reverse = False):
    if reverse != True and reverse != False:
        fail()
    items = builtin_list(iterable)
    if key == None and _few_integers(items):
        for end in range(1, len(items)):
            for i in range(end, 0, -1):
                a, b = items[i - 1], items[i]
                items[i - 1], items[i] = (max(a, b), min(a, b)) if reverse else (min(a, b), max(a, b))
        return items
    if len(items) > 64:
        return merged(items, key, reverse)
    keys = items if key == None else [key(item) for item in items]
    for end in range(1, len(items)):
        item, item_key, i = items[end], keys[end], end
        while i > 0 and (keys[i - 1] < item_key if reverse else item_key < keys[i - 1]):
            items[i] = items[i - 1]
            if key != None:
                keys[i] = keys[i - 1]
            i -= 1
        items[i], keys[i] = item, item_key
    return items

def merged(items, key, reverse):
    keys = items if key == None else [key(item) for item in items]
    order, width = builtin_list(range(len(items))), 1
    while width < len(items):
        before, order = order, _list(len(items))
        for start in range(0, len(items), 2 * width):
            left, middle, end = start, min(start + width, len(items)), min(start + 2 * width, len(items))
            right = middle
            while left < middle or right < end:
                if left == middle or right < end and (keys[before[left]] < keys[before[right]] if reverse else keys[before[right]] < keys[before[left]]):
                    order.append(before[right])
                    right += 1
                else:
                    order.append(before[left])
                    left += 1
        width *= 2
    return [items[i] for i in order]

def builtin_gcd(*numbers):
    a = 0
    for number in numbers:
        b = abs(number)
        while b > 0:
            a, b = b, a % b
    return a

def builtin_pow(base, exponent, modulus = None):
    if exponent < 0 or modulus != None and modulus < 1:
        fail()
    result = 1
    base = _integer(base)
    while exponent > 0:
        if modulus != None:
            base %= modulus
        if exponent & 1:
            result *= base
        if modulus != None:
            result %= modulus
        exponent >>= 1
        if exponent > 0:
            base *= base
    return result if modulus == None else result % modulus

def builtin_divisors(n):
    if n < 1:
        fail()
    if n > 1 << 40:
        _leave()
    found = _list(16)
    for d in range(1, _isqrt(n) + 1):
        if n % d == 0:
            found.append(d)
    for i in range(len(found) - 1, -1, -1):
        if found[i] * found[i] != n:
            found.append(n // found[i])
    return found

def list_extend(items, more):
    _truncate(items, len(items))  # fails for a list that may not change, even with nothing to add
    for item in builtin_tuple(more):
        items.append(item)

def list_clear(items):
    _truncate(items, 0)

def list_index(items, wanted):
    for i in range(len(items)):
        if items[i] == wanted:
            return i
    fail()

def list_insert(items, index, item):
    index = min(max(index + len(items) if index < 0 else index, 0), len(items))
    items.append(item)
    for i in range(len(items) - 1, index, -1):
        items[i] = items[i - 1]
    items[index] = item

def list_pop(items, index = -1):
    item = items[index]
    for i in range(index + len(items) if index < 0 else index, len(items) - 1):
        items[i] = items[i + 1]
    _truncate(items, len(items) - 1)
    return item

def list_remove(items, wanted):
    list_pop(items, list_index(items, wanted))

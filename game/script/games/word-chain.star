# Word chain: name a new US state that starts with the last letter of the one before.
# A position is the state named last, by its place in STATES from 0, and a mask of
# the states that may yet be named. Before the first move, the last state is 50.
STATES = [
    "Alabama", "Alaska", "Arizona", "Arkansas", "California", "Colorado", "Connecticut", "Delaware",
    "Florida", "Georgia", "Hawaii", "Idaho", "Illinois", "Indiana", "Iowa", "Kansas", "Kentucky",
    "Louisiana", "Maine", "Maryland", "Massachusetts", "Michigan", "Minnesota", "Mississippi",
    "Missouri", "Montana", "Nebraska", "Nevada", "New Hampshire", "New Jersey", "New Mexico",
    "New York", "North Carolina", "North Dakota", "Ohio", "Oklahoma", "Oregon", "Pennsylvania",
    "Rhode Island", "South Carolina", "South Dakota", "Tennessee", "Texas", "Utah", "Vermont",
    "Virginia", "Washington", "West Virginia", "Wisconsin", "Wyoming",
]
NONE = len(STATES)
ALL = (1 << len(STATES)) - 1

# Strings are slow inside moves, so the top level turns them into masks: the states that may follow each one.
FOLLOWERS = [
    sum([1 << i for i, after in enumerate(STATES) if after[0] == before[-1].upper()])
    for before in STATES
] + [ALL]

start = (NONE, ALL)

def lowest(states):
    return popcount((states & -states) - 1)

# Forgetting the states that no chain can reach makes many positions the same.
def reachable(last, unused):
    found = 0
    waiting = FOLLOWERS[last] & unused
    while waiting:
        state = lowest(waiting)
        found |= 1 << state
        waiting = (waiting | FOLLOWERS[state]) & unused & ~found
    return found

def moves(last, unused):
    for state in range(len(STATES)):
        if FOLLOWERS[last] & unused & (1 << state):
            move(state, reachable(state, unused - (1 << state)))

def show(last, unused):
    return "no state yet" if last == NONE else STATES[last]

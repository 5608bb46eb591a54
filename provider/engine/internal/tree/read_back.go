package tree

// ReadBack says what the API made of a value. It decides which later reads are drift, and so whether an empty plan is true.
// The Learner sets it anew after each write of the value. Between writes it changes as readBacks says.
type ReadBack uint8

const (
	readAsWritten  ReadBack = iota // nothing is remembered, so any other value is drift
	readReformed                   // the API returned another form, and only that one is no drift
	readAbsent                     // the API did not return the value
	readPresent                    // the API returned this zero or secret, so its absence is drift
	readOpaque                     // the API returned something else for this secret
	readAssumed                    // an import found nothing, and took the zero value
	readRespelled                  // the API returned this secret in another spelling
	readUnsent                     // the value has not reached the API, and no read would show that
	readUncompared                 // no read has given this secret as it was written, and none has been held against it
	readSent                       // the write-only value has reached the API
	readRemoving                   // a failed update may have removed the value, and no read would show that
)

// readBacks has the meaning and the transitions of each state. One that is left out leads to readAsWritten, and so does drift.
var readBacks = [...]struct {
	// stored is its text in private state. That of readReformed is the form's fingerprint.
	stored string
	// excusesAbsence and excusesOther say that a read without the value, or with any other, is no drift.
	excusesAbsence, excusesOther bool
	// afterEdit follows a plan with another value, and afterExactRead a read that has the value as it was written.
	afterEdit, afterExactRead ReadBack
}{
	readAsWritten:  {},
	readReformed:   {},
	readAbsent:     {stored: "absent", excusesAbsence: true, afterEdit: readAbsent},
	readPresent:    {stored: "present", afterExactRead: readPresent},
	readOpaque:     {stored: "opaque", excusesOther: true},
	readAssumed:    {stored: "assumed", afterExactRead: readAssumed},
	readRespelled:  {stored: "respelled"},
	readUnsent:     {stored: "unsent"},
	readUncompared: {stored: "uncompared", excusesAbsence: true, excusesOther: true},
	readSent:       {stored: "sent", excusesAbsence: true, excusesOther: true},
	readRemoving:   {stored: "removing", excusesAbsence: true, afterEdit: readAbsent},
}

// StoredReadBack is the text for private state. It is empty if there is nothing to remember.
func (m Marks) StoredReadBack() string {
	if m.ReadBack == readReformed {
		return m.form
	}
	return readBacks[m.ReadBack].stored
}

// LoadReadBack is the reverse of StoredReadBack.
func (m *Marks) LoadReadBack(stored string) {
	m.ReadBack, m.form = readReformed, stored
	for state, meaning := range readBacks {
		if meaning.stored == stored {
			m.ReadBack, m.form = ReadBack(state), ""
			return
		}
	}
}

func withMark(v Value, readBack ReadBack) Value {
	v.ReadBack, v.form = readBack, ""
	return v
}

// withForm remembers that ours reads back as actual.
func withForm(n *Node, ours, actual Value) Value {
	ours.ReadBack, ours.form = readReformed, fingerprint(n, "", ours, actual)
	return ours
}

// readsBackAs reports whether actual is what the API made of ours when it was written.
func readsBackAs(n *Node, ours, actual Value) bool {
	return ours.ReadBack == readReformed && ours.form == fingerprint(n, "", ours, actual)
}

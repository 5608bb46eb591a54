package emulator

import (
	"time"

	"github.com/google/uuid"
)

// operation is a change in progress, or finished.
type operation struct {
	id               string
	sequence         int64
	description      string
	target           *record
	created, updated time.Time
	done             bool
	failure          Object // a google.rpc.Status
}

// change says what an operation does to its target's status and state.
type change struct {
	description string
	during      string // status while it runs
	onFailure   string // status if it fails
	// succeed makes the change. If it leaves the operation open, it must end it later.
	succeed func(*operation)
}

// start begins an operation, and returns it as the client first sees it.
func (s *Server) start(target *record, c change) Object {
	op := s.newOperation(target, c.description)
	target.current = op
	s.setStatus(target, c.during)

	reason, fails := pop(&s.operationFailures)
	s.schedule(s.options.Delay, operationEnd, func() {
		switch {
		case op.done: // aborted meanwhile
		case fails:
			s.setStatus(target, c.onFailure)
			s.fail(op, codeInternal, reason)
		default:
			c.succeed(op)
		}
	})
	s.advance()
	return op.document()
}

func (s *Server) newOperation(target *record, description string) *operation {
	s.sequence++
	op := &operation{
		id: uuid.NewString(), sequence: s.sequence, description: description,
		target: target, created: s.now, updated: s.now,
	}
	s.operations[op.id] = op
	target.operations = append(target.operations, op)
	return op
}

func (s *Server) finish(op *operation) {
	op.done, op.updated = true, s.now
	if op.target.current == op {
		op.target.current = nil
	}
}

func (s *Server) fail(op *operation, code int, reason string) {
	op.failure = Object{"code": code, "message": reason}
	s.finish(op)
}

// abort fails the operation in progress on r, if there is one.
func (s *Server) abort(r *record, reason string) {
	if r.current != nil {
		s.fail(r.current, codeAborted, reason)
	}
}

// startDelete deletes a cluster, an instance or a Connect.
func (s *Server) startDelete(r *record, description, during string) (Object, error) {
	if r.current != nil && !s.options.DeleteWhileBusy {
		return nil, errBusy(r)
	}
	s.abort(r, "superseded by a delete")
	return s.start(r, change{
		description: description,
		during:      during,
		onFailure:   r.status(),
		succeed: func(op *operation) {
			s.finish(op)
			s.remove(r)
		},
	}), nil
}

func errBusy(r *record) error {
	return failedPrecondition("another operation is in progress: the status is %s", r.status())
}

func (op *operation) document() Object {
	document := Object{
		"id":           op.id,
		"resourceId":   op.target.id(),
		"resourceName": "urn:cloud:spark:::" + string(op.target.kind),
		"description":  op.description,
		"done":         op.done,
		"createdAt":    timestamp(op.created),
		"updatedAt":    timestamp(op.updated),
	}
	if op.failure != nil {
		document["error"] = op.failure
	}
	return document
}

func (s *Server) listOperations(c call) (Object, error) {
	r, err := s.find(c)
	if err != nil {
		return nil, err
	}
	items := make([]listItem, len(r.operations))
	for i, op := range r.operations {
		at := position{sequence: op.sequence}
		if !s.options.OldestOperationFirst {
			at = at.reversed()
		}
		items[i] = listItem{at, op.document()}
	}
	return s.page(c, "operations", items)
}

func (s *Server) getOperation(c call) (Object, error) {
	op := s.operations[c.path["id"]]
	if op == nil || !s.options.OperationByID {
		return nil, errNotFound
	}
	return op.document(), nil
}

func pop(queue *[]string) (head string, ok bool) {
	if len(*queue) == 0 {
		return "", false
	}
	head, *queue = (*queue)[0], (*queue)[1:]
	return head, true
}

package emulator

import (
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"
)

// kind is a type of object. Its value is the TYPE part of an operation's resourceName.
type kind string

const (
	kindCluster  kind = "cluster"
	kindInstance kind = "spark"
	kindConnect  kind = "spark-connect"
	kindJob      kind = "spark-job"
)

// userID is the service account behind KeyID.
const userID = "c48f0a26-15b9-4e73-8a5d-96e3d7b1f204"

// record is a cluster, an instance, a Connect or a job.
type record struct {
	kind     kind
	sequence int64
	document Object // as a GET returns it, before rendering
	deleted  bool
	parent   *record
	children []*record // those not deleted

	operations []*operation
	current    *operation // in progress, if any
}

func (r *record) id() string     { return r.document.ID() }
func (r *record) status() string { return r.document.Status() }

func (r *record) childrenOf(k kind) []*record {
	var children []*record
	for _, child := range r.children {
		if child.kind == k {
			children = append(children, child)
		}
	}
	return children
}

// insert stores a document, and fills in the id and audit properties that it lacks.
func (s *Server) insert(k kind, parent *record, document Object) *record {
	now := timestamp(s.now)
	for name, value := range map[string]string{
		"id": uuid.NewString(), "createdAt": now, "updatedAt": now, "createdBy": userID, "updatedBy": userID,
	} {
		if document[name] == nil {
			document[name] = value
		}
	}
	s.sequence++
	r := &record{kind: k, sequence: s.sequence, document: document, parent: parent}
	s.records[r.id()] = r
	if k == kindCluster {
		s.clusters = append(s.clusters, r)
		return r
	}
	if parent == nil {
		s.instances = append(s.instances, r)
		return r
	}
	document["sparkId"] = parent.id()
	parent.children = append(parent.children, r)
	if k == kindConnect {
		parent.document["sparkConnectId"] = r.id()
	}
	return r
}

func (s *Server) setStatus(r *record, status string) {
	r.document["status"] = status
	r.document["updatedAt"] = timestamp(s.now)
}

// remove deletes an object and its children. The record stays, to serve as a tombstone.
func (s *Server) remove(r *record) {
	if r.deleted {
		return
	}
	s.abort(r, "the object was deleted")
	r.deleted = true
	children := r.children
	r.children = nil
	for _, child := range children {
		s.remove(child)
	}
	switch r.kind {
	case kindCluster:
		s.setStatus(r, clusterDeleted)
		for _, instance := range s.instancesOn(r) {
			s.remove(instance)
		}
	case kindInstance:
		s.setStatus(r, instanceDeleted)
	case kindConnect:
		s.setStatus(r, connectDeleted)
		delete(r.parent.document, "sparkConnectId")
	}
	if r.parent != nil {
		r.parent.children = slices.DeleteFunc(r.parent.children, func(child *record) bool { return child == r })
	}
}

// find returns the innermost object that the call's path names. It may be a tombstone.
func (s *Server) find(c call) (*record, error) {
	outer := s.visible(c.path["sparkId"], kindInstance, nil)
	if id, ok := c.path["clusterId"]; ok {
		outer = s.visible(id, kindCluster, nil)
	}
	switch {
	case outer == nil && s.options.MissingInstanceNotFound:
		return nil, errNotFound
	case outer == nil:
		return nil, errAccessDenied
	}

	found := outer
	if id, ok := c.path["sparkJobId"]; ok {
		found = s.visible(id, kindJob, outer)
	} else if id, ok := c.path["sparkConnectId"]; ok {
		found = s.visible(id, kindConnect, outer)
	}
	switch {
	case found == nil && s.options.MissingChildForbidden:
		return nil, errAccessDenied
	case found == nil:
		return nil, errNotFound
	}
	return found, nil
}

// findLive is find for writes, which a tombstone cannot take.
func (s *Server) findLive(c call) (*record, error) {
	r, err := s.find(c)
	if err == nil && r.deleted {
		return nil, errNotFound
	}
	return r, err
}

func (s *Server) visible(id string, k kind, parent *record) *record {
	r := s.records[id]
	if r == nil || r.kind != k || r.parent != parent {
		return nil
	}
	if r.deleted && (k == kindJob || !s.options.Tombstones) { // jobs have no DELETED status
		return nil
	}
	return r
}

func (s *Server) getObject(c call) (Object, error) {
	r, err := s.find(c)
	if err != nil {
		return nil, err
	}
	return r.document, nil
}

// checkName applies the name switches to a name that is to live among neighbours.
func (s *Server) checkName(name string, neighbours []*record, isRival func(*record) bool) error {
	if pattern := s.options.NamePattern; pattern != nil && !pattern.MatchString(name) {
		return invalidArgument("name: must match %s", pattern)
	}
	if !s.options.UniqueNames {
		return nil
	}
	for _, r := range neighbours {
		if !r.deleted && r.document.Text("name") == name && isRival(r) {
			return alreadyExists("the name %q is taken", name)
		}
	}
	return nil
}

func (s *Server) normalise(body Object) {
	if !s.options.Normalise {
		return
	}
	rewrite := func(object Object, name string, change func(string) string) {
		if text, ok := object[name].(string); ok {
			object[name] = change(text)
		}
	}
	rewrite(body, "name", strings.ToLower)
	rewrite(body, "description", strings.TrimSpace)
	rewrite(asObject(body["externalS3Config"]), "endpoint", func(url string) string { return strings.TrimRight(url, "/") })
	for _, process := range []string{"driver", "executor", "server"} {
		rewrite(asObject(body[process]), "memory", strings.ToLower)
	}
}

func timestamp(t time.Time) string {
	return t.UTC().Format("2006-01-02T15:04:05.000000Z")
}

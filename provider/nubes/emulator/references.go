package emulator

import (
	"maps"
	"slices"
)

// above lists the instances that one refers to, and those that they do.
func (s *Server) above(instance *Instance) (parents []*Instance) {
	for _, p := range s.services[instance.ServiceID].Forms["create"].Parameters {
		uid, _ := instance.Params[p.Code].(string)
		if parent := s.find(uid); p.Refers != 0 && parent != nil && parent.ServiceID == p.Refers {
			parents = append(append(parents, parent), s.above(parent)...)
		}
	}
	return parents
}

// inside lists the instances that have one above them, and are not deleted.
func (s *Server) inside(parent *Instance) []*Instance {
	return slices.DeleteFunc(slices.Clone(s.instances), func(other *Instance) bool {
		return other.Status == Deleted || !slices.Contains(s.above(other), parent)
	})
}

// subject is the instance as the operation would leave it.
func (o *operation) subject() *Instance {
	params := object{}
	maps.Copy(params, o.instance.Params)
	maps.Copy(params, o.values)
	return &Instance{ServiceID: o.instance.ServiceID, Params: params}
}

// usedBy makes a delete fail while an instance of the service refers to its object.
func usedBy(service int, reason string) func(*Server, *operation) string {
	return func(s *Server, o *operation) string {
		if o.name == "delete" && slices.ContainsFunc(s.inside(o.instance), func(other *Instance) bool { return other.ServiceID == service }) {
			return reason
		}
		return ""
	}
}

func (s *Server) obstacle(o *operation) string {
	for _, parent := range s.above(o.subject()) {
		if parent.Status == Suspended && (parent.ServiceID == orgService || parent.ServiceID == vdcService) {
			return "changes are frozen, because " + parent.Name + " is suspended"
		}
	}
	if own := s.services[o.instance.ServiceID].obstacle; own != nil {
		return own(s, o)
	}
	return ""
}

// reachInside carries a container's delete or suspend on to what it holds.
func (s *Server) reachInside(o *operation) {
	for _, other := range s.inside(o.instance) {
		if o.name == "delete" {
			other.Status = Deleted
		} else if o.name == "suspend" && s.options.SuspendsMachines && other.ServiceID == machineService && other.Status == Running {
			other.Status = Suspended
		}
	}
}

package emulator

import (
	"maps"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"
)

type operation struct {
	uid, name string
	instance  *Instance
	form      Form
	values    object
	// before has the parameters from before it took effect.
	before object
	// ends is zero until the operation is run.
	ends     time.Time
	finished bool
	errorLog string
}

func (s *Server) openOperation(c call) reply {
	instance := s.find(c.body.InstanceUID)
	if instance == nil {
		return refusal(http.StatusNotFound, "no such instance")
	}
	form := s.services[instance.ServiceID].Forms[c.body.Operation]
	if !slices.Contains(s.offers(instance), c.body.Operation) || c.body.SvcOperationID != 0 && c.body.SvcOperationID != form.ID {
		return refusal(http.StatusBadRequest, "the instance does not offer this operation")
	}
	o := &operation{uid: uuid.NewString(), name: c.body.Operation, instance: instance, form: form, values: object{}}
	s.operations[o.uid] = o
	return s.created(o.uid)
}

func (s *Server) withOperation(uid string, handle func(*operation) reply) reply {
	if o := s.operations[strings.ToLower(uid)]; o != nil {
		return handle(o)
	}
	return refusal(http.StatusNotFound, "no such operation")
}

func (s *Server) getOperation(c call) reply {
	return s.withOperation(c.path["instanceOperationUid"], func(o *operation) reply {
		rendered := object{"instanceOperationUid": s.spelt(o.uid), "instanceUid": s.spelt(o.instance.UID), "operation": o.name,
			"isPending": false, "isInProgress": !o.ends.IsZero() && !o.finished, "dtFinish": nil, "isSuccessful": nil, "errorLog": nil}
		if o.finished {
			rendered["dtFinish"], rendered["isSuccessful"], rendered["errorLog"] = o.ends.UTC().Format(time.RFC3339), o.errorLog == "", o.errorLog
		}
		if strings.Contains(c.FormValue("fields"), "cfsParams") {
			rendered["cfsParams"] = o.form.render()
		}
		return ok(object{"instanceOperation": c.selected(rendered)})
	})
}

func (s *Server) setParameter(c call) reply {
	return s.withOperation(c.body.OperationUID, func(o *operation) reply {
		i := slices.IndexFunc(o.form.Parameters, func(p Parameter) bool { return p.ID == c.body.ParameterID })
		if i < 0 || !o.ends.IsZero() {
			return refusal(http.StatusBadRequest, "the operation does not take this parameter")
		}
		value, err := s.read(s.services[o.instance.ServiceID], o.form.Parameters[i], c.body.Value)
		if err == nil {
			err = s.conflict(o.instance, o.form.Parameters[i], value)
		}
		if err != nil {
			return refusal(http.StatusBadRequest, err.Error())
		}
		o.values[o.form.Parameters[i].Code] = value
		return reply{status: http.StatusCreated}
	})
}

func (s *Server) validate(o *operation) reply {
	if o.name == "delete" && s.options.DeleteTakesDefaults {
		return reply{status: http.StatusOK}
	}
	for _, p := range o.form.Parameters {
		if _, given := o.values[p.Code]; p.Required && !given {
			return refusal(http.StatusBadRequest, "the parameter "+p.Code+" is missing")
		}
	}
	return reply{status: http.StatusOK}
}

func (s *Server) validateOperation(c call) reply {
	return s.withOperation(c.path["instanceOperationUid"], s.validate)
}

func (s *Server) runOperation(c call) reply {
	return s.withOperation(c.path["instanceOperationUid"], func(o *operation) reply {
		switch verdict := s.validate(o); {
		case o.instance.busy():
			return refusal(http.StatusUnprocessableEntity, "Concurrent operations are not allowed")
		case !o.ends.IsZero():
			return refusal(http.StatusBadRequest, "the operation has been run")
		case verdict.status != http.StatusOK:
			return verdict
		}
		o.ends, o.instance.current = time.Now().Add(s.options.Delay), o
		s.ran = append(s.ran, o.name)
		return s.created(uuid.NewString()) // a Location that clients must ignore
	})
}

// failure is how the next operation ends. With effect, it does its work all the same.
type failure struct {
	reason string
	effect bool
}

func (s *Server) advance() {
	for _, instance := range s.instances {
		o := instance.current
		if o == nil || time.Now().Before(o.ends) {
			continue
		}
		o.finished, instance.current = true, nil
		outcome := failure{effect: true}
		if len(s.failures) > 0 {
			outcome, s.failures = s.failures[0], s.failures[1:]
		} else if reason := s.obstacle(o); reason != "" {
			outcome = failure{reason: reason}
		}
		if o.errorLog = outcome.reason; outcome.effect {
			s.carryOut(o)
		}
	}
}

func (s *Server) carryOut(o *operation) {
	instance, service := o.instance, s.services[o.instance.ServiceID]
	o.before, instance.Params = instance.Params, object{} // a planted one may have none
	maps.Copy(instance.Params, o.before)
	if o.name == "create" {
		maps.Copy(instance.Params, service.Initial)
	}
	// What a request leaves out falls back to its default, which exposes a client that does not resend.
	for _, p := range o.form.Parameters {
		if byDefault := p.byDefault(); byDefault != nil {
			instance.Params[p.Code], _ = s.read(service, p, textOf(byDefault))
		} else if o.name == "modify" && s.options.ClearsOmitted {
			delete(instance.Params, p.Code)
		}
	}
	maps.Copy(instance.Params, o.values)
	if status, changes := map[string]string{"create": Running, "resume": Running, "suspend": Suspended, "delete": Deleted}[o.name]; changes {
		instance.Status = status
	}
	if service.settle != nil {
		service.settle(s, o)
	}
	if service.container {
		s.reachInside(o)
	}
}

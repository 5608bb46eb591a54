package emulator

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/google/uuid"
)

// The statuses of an instance.
const (
	NotCreated = "not created"
	Running    = "running"
	Suspended  = "suspended"
	Deleted    = "deleted"
)

// Instance is one instance of a service.
type Instance struct {
	UID, Name, Status string
	ServiceID         int
	Params            map[string]any
	// Held makes it busy with an operation that does not end.
	Held bool
	// Expired says that it has been suspended for 14 days.
	Expired bool
	// Backups says that a database's bucket of backups exists, and Renewals counts its new certificates.
	Backups  bool
	Renewals int

	current *operation
}

func (i *Instance) busy() bool { return i.Held || i.current != nil }

func (s *Server) find(uid string) *Instance {
	for _, instance := range s.instances {
		if strings.EqualFold(instance.UID, uid) {
			return instance
		}
	}
	return nil
}

func (s *Server) offers(instance *Instance) []string {
	names := slices.Sorted(maps.Keys(s.services[instance.ServiceID].Forms))
	return slices.DeleteFunc(names, func(name string) bool {
		if name == "delete" && s.services[instance.ServiceID].container {
			return !s.mayDeleteContainer(instance)
		}
		only := map[string]string{"create": NotCreated, "resume": Suspended}[name]
		return instance.Status != cmp.Or(only, Running)
	})
}

func (s *Server) mayDeleteContainer(instance *Instance) bool {
	return instance.Status == Suspended && instance.Expired || instance.Status == Running && s.options.DeletesRunningParents
}

func (s *Server) explained(status string) string {
	decorated := map[string]string{NotCreated: "Not created (see the log)", Running: "Running (1/1 ready)",
		Suspended: "Suspended, not running; may be deleted after 14 days", Deleted: "Deleted (was running)"}
	if s.options.DecoratedStatuses {
		return cmp.Or(decorated[status], status)
	}
	return status
}

func (s *Server) render(instance *Instance) object {
	service := s.services[instance.ServiceID]
	offers := []any{}
	for _, name := range s.offers(instance) {
		offers = append(offers, object{"svcOperationId": service.Forms[name].ID, "operation": name})
	}
	rendered := object{
		"instanceUid": s.spelt(instance.UID), "serviceId": instance.ServiceID, "displayName": instance.Name, "explainedStatus": s.explained(instance.Status),
		"isCreated": instance.Status != NotCreated, "isDeleted": instance.Status == Deleted, "operationIsPending": false,
		"operationIsInProgress": instance.busy(), "availableOperations": offers, "state": nil,
	}
	if instance.Status != NotCreated {
		out := object{"instanceUid": s.spelt(instance.UID)}
		maps.Copy(out, service.Out)
		params := maps.Clone(instance.Params)
		if s.options.HidesCloudInit {
			delete(params, "cloudInit")
		}
		rendered["state"] = object{"params": s.respelt(params), "out": out,
			"vault": object{"url": "https://vault.example.test", "userPath": "demo", "fields": slices.AppendSeq([]string{}, maps.Keys(service.Secrets))}}
	}
	return rendered
}

func (s *Server) respelt(value any) any {
	switch typed := value.(type) {
	case object:
		members := object{}
		for key, member := range typed {
			members[key] = s.respelt(member)
		}
		return members
	case []any:
		items := make([]any, len(typed))
		for i, item := range typed {
			items[i] = s.respelt(item)
		}
		return items
	case int, float64, bool:
		if s.options.NumbersAsStrings {
			return fmt.Sprint(value)
		}
	case string:
		if uuid.Validate(typed) == nil {
			return s.spelt(typed)
		}
	}
	return value
}

func (s *Server) createInstance(c call) reply {
	if _, known := s.services[c.body.ServiceID]; !known {
		return refusal(http.StatusBadRequest, "no such service")
	}
	for _, other := range s.instances {
		if other.ServiceID == c.body.ServiceID && strings.EqualFold(other.Name, c.body.DisplayName) && (other.Status != Deleted || s.options.NamesStayTaken) {
			return refusal(http.StatusBadRequest, "displayName is not unique")
		}
	}
	instance := &Instance{UID: uuid.NewString(), Name: c.body.DisplayName, ServiceID: c.body.ServiceID, Status: NotCreated, Params: object{}}
	s.instances = append(s.instances, instance)
	return s.created(instance.UID)
}

func (s *Server) getInstance(c call) reply {
	instance := s.find(c.path["instanceUid"])
	if instance == nil {
		return refusal(http.StatusNotFound, "no such instance")
	}
	return ok(object{"instance": s.render(instance)})
}

func (s *Server) getSecret(c call) reply {
	if instance := s.find(c.path["instanceUid"]); instance != nil {
		if secret, exists := s.services[instance.ServiceID].Secrets[c.path["field"]]; exists {
			var bare object
			if s.options.BareSecrets && json.Unmarshal([]byte(secret), &bare) == nil {
				return ok(bare)
			}
			return ok(object{"value": secret})
		}
	}
	return refusal(http.StatusNotFound, "no such secret")
}

func (s *Server) listInstances(c call) reply {
	results := []any{}
	matches := func(name, value string) bool { return c.FormValue(name) == "" || c.FormValue(name) == value }
	for _, instance := range s.instances {
		if matches("serviceId", strconv.Itoa(instance.ServiceID)) && matches("isDeleted", strconv.FormatBool(instance.Status == Deleted)) &&
			strings.Contains(strings.ToLower(instance.Name), strings.ToLower(c.FormValue("search"))) {
			results = append(results, c.selected(s.render(instance)))
		}
	}
	page, _ := strconv.Atoi(c.FormValue("page"))
	size, _ := strconv.Atoi(c.FormValue("pageSize"))
	size = cmp.Or(s.options.PageSize, max(size, 0), 100)
	start := min(max(page-1, 0)*size, len(results))
	return ok(object{"results": results[start:min(start+size, len(results))], "total": len(results)})
}

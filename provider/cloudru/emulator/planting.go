package emulator

import (
	"fmt"
)

// Instances returns copies of the instances that are not deleted, oldest first.
func (s *Server) Instances() []Object { return s.snapshot(kindInstance) }

// Connects returns copies of the Connects that are not deleted.
func (s *Server) Connects() []Object { return s.snapshot(kindConnect) }

// Jobs returns copies of the jobs that are not purged, oldest first within each instance.
func (s *Server) Jobs() []Object { return s.snapshot(kindJob) }

func (s *Server) snapshot(k kind) []Object {
	defer s.lock()()
	var objects []Object
	for _, instance := range s.instances {
		if k == kindInstance && !instance.deleted {
			objects = append(objects, instance.document.clone())
		}
		for _, child := range instance.childrenOf(k) {
			objects = append(objects, child.document.clone())
		}
	}
	return objects
}

// Lookup returns a copy of an instance, Connect or job, or nil if there is none with that id.
func (s *Server) Lookup(id string) Object {
	defer s.lock()()
	if r, err := s.live(id); err == nil {
		return r.document.clone()
	}
	return nil
}

// PlantInstance adds a running instance without a request or an operation, and returns its id.
// overrides, which may be nil, is a merge patch over a complete instance in the form that GET
// returns, and can set anything, id and status included. A planted status never changes by itself.
func (s *Server) PlantInstance(overrides Object) string {
	defer s.lock()()
	return s.plant(kindInstance, nil, overrides, func(r *record) { publishInstance(r.document) }, Object{
		"name":                 "planted",
		"status":               instanceRunning,
		"enabledExternalHost":  false,
		"projectId":            ProjectID,
		"clusterId":            ClusterID,
		"logGroupId":           "planted-log-group",
		"computeConfiguration": Object{"flavorId": FlavorID, "minNodes": 1, "maxNodes": 3},
		"networkConfiguration": Object{"subnetId": "planted-subnet", "zoneId": ZoneID},
		"user":                 Object{"username": "admin", "passwordSecretId": "planted-secret"},
		"version":              versions[0],
	})
}

// PlantConnect adds a ready Connect to an instance, as PlantInstance adds an instance.
func (s *Server) PlantConnect(sparkID string, overrides Object) (string, error) {
	defer s.lock()()
	instance, err := s.liveInstance(sparkID)
	if err != nil {
		return "", err
	}
	if len(instance.childrenOf(kindConnect)) > 0 {
		return "", fmt.Errorf("instance %q already has a Connect", sparkID)
	}
	return s.plant(kindConnect, instance, overrides, publishConnect, Object{
		"status":        connectReady,
		"baseImage":     baseImages[0],
		"configuration": Object{"configSparkFinal": defaultSparkProperties},
		"server":        Object{"cores": 1, "memory": "1g"},
		"executor":      Object{"count": 1, "cores": 1, "memory": "1g"},
	}), nil
}

// PlantJob adds a completed Python job to an instance, as PlantInstance adds an instance.
func (s *Server) PlantJob(sparkID string, overrides Object) (string, error) {
	defer s.lock()()
	instance, err := s.liveInstance(sparkID)
	if err != nil {
		return "", err
	}
	return s.plant(kindJob, instance, overrides, publishJob, Object{
		"name":      "planted",
		"status":    jobCompleted,
		"type":      "JOB_TYPE_PYTHON",
		"baseImage": baseImages[0],
		"python":    Object{"mainAppFile": "s3a://planted/main.py", "configSparkFinal": defaultSparkProperties},
		"driver":    Object{"cores": 1, "memory": "1g"},
		"executor":  Object{"count": 1, "cores": 1, "memory": "1g"},
	}), nil
}

// PlantJobs adds count completed jobs, named job-0000, job-0001 and so on.
func (s *Server) PlantJobs(sparkID string, count int) error {
	for i := range count {
		if _, err := s.PlantJob(sparkID, Object{"name": fmt.Sprintf("job-%04d", i)}); err != nil {
			return err
		}
	}
	return nil
}

func (s *Server) plant(k kind, parent *record, overrides Object, setAddresses func(*record), defaults Object) string {
	document := defaults.clone()
	document.merge(overrides.clone())
	r := s.insert(k, parent, document)
	setAddresses(r)
	document.merge(overrides.clone()) // addresses depend on the overrides, and may be overridden too
	return r.id()
}

// Change applies a merge patch to an instance, Connect or job, without a request or an operation.
// A nil value removes a property. An instance's addresses follow its new settings.
func (s *Server) Change(id string, patch Object) error {
	defer s.lock()()
	r, err := s.live(id)
	if err != nil {
		return err
	}
	r.document["updatedAt"] = timestamp(s.now)
	r.document.merge(patch.clone())
	if r.kind == kindInstance {
		publishInstance(r.document)
		r.document.merge(patch.clone())
	}
	return nil
}

// Remove deletes an instance with its children, a Connect or a job, without a request or an operation.
func (s *Server) Remove(id string) error {
	defer s.lock()()
	r, err := s.live(id)
	if err != nil {
		return err
	}
	s.remove(r)
	return nil
}

// PurgeFinishedJobs removes every job that has ended, and returns how many there were.
func (s *Server) PurgeFinishedJobs() int {
	defer s.lock()()
	purged := 0
	for _, instance := range s.instances {
		for _, job := range instance.childrenOf(kindJob) {
			if jobHasEnded(job) {
				s.remove(job)
				purged++
			}
		}
	}
	return purged
}

func (s *Server) live(id string) (*record, error) {
	r := s.records[id]
	if r == nil || r.deleted {
		return nil, fmt.Errorf("the emulator has no object %q", id)
	}
	return r, nil
}

func (s *Server) liveInstance(id string) (*record, error) {
	r, err := s.live(id)
	if err == nil && r.kind != kindInstance {
		return nil, fmt.Errorf("%q is not an instance", id)
	}
	return r, err
}

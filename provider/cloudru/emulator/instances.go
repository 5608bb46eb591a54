package emulator

import (
	"cmp"
	"maps"
	"slices"
)

const (
	instanceCreating = "SPARK_STATUS_CREATING"
	instanceRunning  = "SPARK_STATUS_RUNNING"
	instanceUpdating = "SPARK_STATUS_UPDATING"
	instanceStopping = "SPARK_STATUS_STOPPING"
	instanceStopped  = "SPARK_STATUS_STOPPED"
	instanceResuming = "SPARK_STATUS_RESUMING"
	instanceDeleting = "SPARK_STATUS_DELETING"
	instanceDeleted  = "SPARK_STATUS_DELETED"
	instanceFailed   = "SPARK_STATUS_FAILED"
)

func (s *Server) listInstances(c call) (Object, error) {
	project, cluster := c.query.Get("projectId"), c.query.Get("clusterId")
	var items []listItem
	for _, r := range s.instances {
		inScope := r.document["projectId"] == project && (cluster == "" || r.document["clusterId"] == cluster)
		if inScope && (!r.deleted || s.options.ListTombstones) {
			items = append(items, listItem{position{sequence: r.sequence}, r.document})
		}
	}
	return s.page(c, "sparks", items)
}

func (s *Server) createInstance(c call) (Object, error) {
	document := c.body
	s.normalise(document)
	if err := cmp.Or(s.checkInstance(document, nil), s.checkClusterRuns(document.Text("clusterId"))); err != nil {
		return nil, err
	}
	versionID := cmp.Or(document.Text("versionId"), s.options.DefaultVersionID, VersionID)
	version, err := s.entry(versions, "versionId", versionID, "version")
	if err != nil {
		return nil, err
	}
	delete(document, "versionId")
	document["version"] = version

	r := s.insert(kindInstance, nil, document)
	return s.start(r, change{
		description: "Create instance",
		during:      instanceCreating,
		onFailure:   instanceFailed,
		succeed: func(op *operation) {
			publishInstance(document)
			s.setStatus(r, instanceRunning)
			s.finish(op)
		},
	}), nil
}

func (s *Server) updateInstance(c call) (Object, error) {
	r, err := s.findLive(c)
	switch {
	case err != nil:
		return nil, err
	case r.current != nil:
		return nil, errBusy(r)
	case r.status() != instanceRunning && !s.options.UpdateWhenNotRunning:
		return nil, errWrongStatus(r, instanceRunning)
	}

	s.normalise(c.body)
	keepOmitted := s.options.PutKeepsOmitted
	put := func(document Object) {
		for name := range c.route.Request.Properties {
			if !keepOmitted && name != "computeConfiguration" { // an instance cannot be without one
				delete(document, name)
			}
		}
		maps.Copy(document, c.body)
	}
	updated := maps.Clone(r.document)
	put(updated)
	if err := s.checkInstance(updated, r); err != nil {
		return nil, err
	}
	flavor := []string{"computeConfiguration", "flavorId"}
	if s.options.FlavorFixed && updated.Text(flavor...) != r.document.Text(flavor...) {
		return nil, invalidArgument("computeConfiguration.flavorId: cannot be changed")
	}

	before := r.status()
	return s.start(r, change{
		description: "Update instance",
		during:      instanceUpdating,
		onFailure:   before,
		succeed: func(op *operation) {
			put(r.document)
			publishInstance(r.document)
			s.setStatus(r, before)
			s.finish(op)
		},
	}), nil
}

func (s *Server) deleteInstance(c call) (Object, error) {
	r, err := s.findLive(c)
	if err != nil {
		return nil, err
	}
	inUse := slices.ContainsFunc(r.children, func(child *record) bool { return !jobHasEnded(child) })
	switch {
	case s.options.RefuseDeleteWhenFailed && r.status() == instanceFailed:
		return nil, failedPrecondition("an instance in %s cannot be deleted", r.status())
	case s.options.RefuseDeleteWithChildren && inUse:
		return nil, failedPrecondition("the instance has a Spark Connect server or unfinished jobs")
	}
	return s.startDelete(r, "Delete instance", instanceDeleting)
}

func (s *Server) stopInstance(c call) (Object, error) {
	return s.switchPower(c, powerChange{
		description: "Stop instance",
		from:        instanceRunning, during: instanceStopping, to: instanceStopped,
		connectFrom: connectReady, connectTo: connectNotReady,
	})
}

func (s *Server) resumeInstance(c call) (Object, error) {
	return s.switchPower(c, powerChange{
		description: "Resume instance",
		from:        instanceStopped, during: instanceResuming, to: instanceRunning,
		connectFrom: connectNotReady, connectTo: connectReady,
	})
}

// powerChange holds the statuses that a stop or a resume leads an instance and its Connect through.
type powerChange struct {
	description            string
	from, during, to       string
	connectFrom, connectTo string
}

func (s *Server) switchPower(c call, power powerChange) (Object, error) {
	r, err := s.findInstanceIn(c, power.from)
	if err != nil {
		return nil, err
	}
	return s.start(r, change{
		description: power.description,
		during:      power.during,
		onFailure:   power.from,
		succeed: func(op *operation) {
			for _, connect := range r.childrenOf(kindConnect) {
				if connect.current == nil && connect.status() == power.connectFrom {
					s.setStatus(connect, power.connectTo)
				}
			}
			s.setStatus(r, power.to)
			s.finish(op)
		},
	}), nil
}

// findInstanceIn returns the call's instance or cluster, provided that it is idle and has the given status.
func (s *Server) findInstanceIn(c call, status string) (*record, error) {
	r, err := s.findLive(c)
	switch {
	case err != nil:
		return nil, err
	case r.current != nil:
		return nil, errBusy(r)
	case r.status() != status:
		return nil, errWrongStatus(r, status)
	}
	return r, nil
}

func errWrongStatus(r *record, want string) error {
	return failedPrecondition("the %s is in %s and must be in %s", r.kind, r.status(), want)
}

// checkInstance applies the rules that the OpenAPI file cannot express. self is nil for a create.
func (s *Server) checkInstance(document Object, self *record) error {
	err := s.checkName(document.Text("name"), s.instances, func(r *record) bool {
		return r != self && r.document.Text("clusterId") == document.Text("clusterId")
	})
	if err != nil {
		return err
	}
	compute := asObject(document["computeConfiguration"])
	fewest, most := compute.integer("minNodes"), compute.integer("maxNodes")
	if fewest > most {
		return invalidArgument("computeConfiguration: minNodes must not exceed maxNodes")
	}
	if !s.options.CheckCatalogue {
		return nil
	}
	flavor, err := s.entry(flavors, "id", compute.Text("flavorId"), "flavor")
	if err != nil {
		return err
	}
	if low, high := flavor.integer("minNodeCount"), flavor.integer("maxNodeCount"); fewest < low || most > high {
		return invalidArgument("computeConfiguration: this flavor allows %d to %d nodes", low, high)
	}
	return nil
}

// publishInstance sets the addresses that follow from an instance's settings.
func publishInstance(document Object) {
	id := document.ID()
	bucket := cmp.Or(document.Text("internalS3Config", "bucket"), document.Text("externalS3Config", "bucket"), "spark-"+id)
	document["s3EventlogUrl"] = "s3a://" + bucket + "/eventlog"
	document["hsInternalHost"] = "https://history-" + id + ".internal.example.test"
	delete(document, "hsExternalHost")
	if document["enabledExternalHost"] == true {
		document["hsExternalHost"] = "https://history-" + id + ".example.test"
	}
}

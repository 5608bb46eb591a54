package emulator

const (
	clusterCreating = "CLUSTER_STATUS_CREATING"
	clusterRunning  = "CLUSTER_STATUS_RUNNING"
	clusterStopping = "CLUSTER_STATUS_STOPPING"
	clusterStopped  = "CLUSTER_STATUS_STOPPED"
	clusterDeleting = "CLUSTER_STATUS_DELETING"
	clusterDeleted  = "CLUSTER_STATUS_DELETED"
	clusterFailed   = "CLUSTER_STATUS_FAILED"
)

// Clusters returns copies of the clusters that are not deleted, oldest first.
func (s *Server) Clusters() []Object {
	defer s.lock()()
	var objects []Object
	for _, r := range s.clusters {
		if !r.deleted {
			objects = append(objects, r.document.clone())
		}
	}
	return objects
}

func (s *Server) listClusters(c call) (Object, error) {
	var items []listItem
	for _, r := range s.clusters {
		if r.document["projectId"] == c.query.Get("projectId") && (!r.deleted || s.options.ListTombstones) {
			items = append(items, listItem{position{sequence: r.sequence}, r.document})
		}
	}
	return s.page(c, "clusters", items)
}

func (s *Server) createCluster(c call) (Object, error) {
	s.normalise(c.body)
	sameProject := func(r *record) bool { return r.document["projectId"] == c.body["projectId"] }
	if err := s.checkName(c.body.Text("name"), s.clusters, sameProject); err != nil {
		return nil, err
	}
	r := s.insert(kindCluster, nil, c.body)
	return s.start(r, change{description: "Create cluster", during: clusterCreating, onFailure: clusterFailed, succeed: s.reach(clusterRunning)}), nil
}

func (s *Server) stopCluster(c call) (Object, error) {
	r, err := s.findInstanceIn(c, clusterRunning)
	if err != nil {
		return nil, err
	}
	return s.start(r, change{description: "Stop cluster", during: clusterStopping, onFailure: clusterRunning, succeed: s.reach(clusterStopped)}), nil
}

// reach ends an operation with its target in a status.
func (s *Server) reach(status string) func(*operation) {
	return func(op *operation) {
		s.setStatus(op.target, status)
		s.finish(op)
	}
}

func (s *Server) deleteCluster(c call) (Object, error) {
	r, err := s.findLive(c)
	switch {
	case err != nil:
		return nil, err
	case s.options.RefuseDeleteWhenFailed && r.status() == clusterFailed:
		return nil, failedPrecondition("a cluster in %s cannot be deleted", r.status())
	case s.options.RefuseDeleteWithChildren && len(s.instancesOn(r)) > 0:
		return nil, failedPrecondition("the cluster has instances")
	}
	return s.startDelete(r, "Delete cluster", clusterDeleting)
}

func (s *Server) instancesOn(cluster *record) []*record {
	var instances []*record
	for _, r := range s.instances {
		if !r.deleted && r.document["clusterId"] == cluster.id() {
			instances = append(instances, r)
		}
	}
	return instances
}

// checkClusterRuns takes an id that it has never seen for a cluster that was made elsewhere.
func (s *Server) checkClusterRuns(id string) error {
	if cluster := s.records[id]; cluster != nil && cluster.status() != clusterRunning {
		return errWrongStatus(cluster, clusterRunning)
	}
	return nil
}

package emulator

const (
	connectProvisioning = "SPARK_CONNECT_STATUS_PROVISIONING"
	connectNotReady     = "SPARK_CONNECT_STATUS_NOTREADY"
	connectReady        = "SPARK_CONNECT_STATUS_READY"
	connectFailed       = "SPARK_CONNECT_STATUS_FAILED"
	connectDeleted      = "SPARK_CONNECT_STATUS_DELETED"
)

func (s *Server) createConnect(c call) (Object, error) {
	instance, err := s.findInstanceIn(c, instanceRunning)
	if err != nil {
		return nil, err
	}
	if len(instance.childrenOf(kindConnect)) > 0 {
		return nil, alreadyExists("the instance already has a Spark Connect server")
	}
	document := c.body
	if err := s.acceptWorkload(document); err != nil {
		return nil, err
	}
	if document["configuration"] == nil {
		document["configuration"] = Object{}
	}
	setFinalProperties(asObject(document["configuration"]))

	r := s.insert(kindConnect, instance, document)
	return s.start(r, change{
		description: "Create Spark Connect server",
		during:      connectProvisioning,
		onFailure:   connectFailed,
		succeed: func(op *operation) {
			publishConnect(r)
			s.setStatus(r, connectReady)
			s.finish(op)
		},
	}), nil
}

func (s *Server) deleteConnect(c call) (Object, error) {
	r, err := s.findLive(c)
	if err != nil {
		return nil, err
	}
	return s.startDelete(r, "Delete Spark Connect server", connectNotReady) // the enum has no DELETING
}

func publishConnect(r *record) {
	publish(r, "Ui", "ui", "")
	publish(r, "Connect", "connect", ":15002")
}

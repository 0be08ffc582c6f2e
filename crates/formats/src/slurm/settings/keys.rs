//! The keys by which a line of slurm.conf is known.

/// The keys that hold for the whole cluster, parted by spaces. Those that Slurm has retired are here too, as old
/// files still have them.
pub const GLOBAL_KEYS: &str = "\
    AccountingStorageBackupHost AccountingStorageEnforce AccountingStorageExternalHost AccountingStorageHost \
    AccountingStorageLoc AccountingStorageParameters AccountingStoragePass AccountingStoragePort \
    AccountingStorageTRES AccountingStorageType AccountingStorageUser AccountingStoreFlags \
    AccountingStoreJobComment AcctGatherEnergyType AcctGatherFilesystemType AcctGatherInfinibandType \
    AcctGatherInterconnectType AcctGatherNodeFreq AcctGatherProfileType AllowSpecResourcesUsage AuthAltParameters \
    AuthAltTypes AuthInfo AuthType BackupAddr BackupController BatchStartTimeout BcastExclude BcastParameters \
    BurstBufferParameters BurstBufferType CacheGroups CertgenParameters CertgenType CertmgrParameters CertmgrType \
    CheckpointType ChosLoc CliFilterParameters CliFilterPlugins ClusterName CommunicationParameters CompleteWait \
    ControlAddr ControlMachine CoreSpecPlugin CpuFreqDef CpuFreqGovernors CredType CryptoType DataParserParameters \
    DebugFlags DefaultStorageHost DefaultStorageLoc DefaultStoragePass DefaultStoragePort DefaultStorageType \
    DefaultStorageUser DefCpuPerGPU DefMemPerCPU DefMemPerGPU DefMemPerNode DependencyParameters DisableRootJobs \
    EioTimeout EnforcePartLimits Epilog EpilogMsgTime EpilogSlurmctld EpilogTimeout ExtSensorsFreq ExtSensorsType \
    FairShareDampeningFactor FastSchedule FederationParameters FirstJobId GetEnvTimeout GpuFreqDef GresTypes \
    GroupUpdateForce GroupUpdateTime HashPlugin HealthCheckInterval HealthCheckNodeState HealthCheckProgram \
    HealthCheckTimeout HttpParserType InactiveLimit InteractiveStepOptions JobAcctGatherFrequency \
    JobAcctGatherParams JobAcctGatherType JobCheckpointDir JobCompHost JobCompLoc JobCompParams JobCompPass \
    JobCompPassScript JobCompPort JobCompType JobCompUser JobContainerType JobCredentialPrivateKey \
    JobCredentialPublicCertificate JobFileAppend JobRequeue JobSubmitPlugins KeepAliveTime KillOnBadExit KillWait \
    LaunchParameters LaunchType Layouts LicenseParameters Licenses LogTimeFormat MailDomain MailProg MaxArraySize \
    MaxBatchRequeue MaxDBDMsgs MaxJobCount MaxJobId MaxMemPerCPU MaxMemPerNode MaxNodeCount MaxStepCount \
    MaxTasksPerNode MCSParameters MCSPlugin MemLimitEnforce MessageTimeout MetricsParameters MetricsType MinJobAge \
    MpiDefault MpiParams MsgAggregationParams NamespaceType NodeFeaturesPlugins OverTimeLimit PluginDir \
    PlugStackConfig PowerParameters PowerPlugin PreemptExemptTime PreemptMode PreemptParameters PreemptType \
    PrEpParameters PrEpPlugins PriorityCalcPeriod PriorityDecayHalfLife PriorityFavorSmall PriorityFlags \
    PriorityMaxAge PriorityParameters PrioritySiteFactorParameters PrioritySiteFactorPlugin PriorityType \
    PriorityUsageResetPeriod PriorityWeightAge PriorityWeightAssoc PriorityWeightFairshare PriorityWeightJobSize \
    PriorityWeightPartition PriorityWeightQOS PriorityWeightTRES PrivateData ProctrackType Prolog \
    PrologEpilogTimeout PrologFlags PrologSlurmctld PrologTimeout PropagatePrioProcess PropagateResourceLimits \
    PropagateResourceLimitsExcept RebootProgram ReconfigFlags RequeueExit RequeueExitHold ResumeFailProgram \
    ResumeProgram ResumeRate ResumeTimeout ResvEpilog ResvOverRun ResvProlog ReturnToService RoutePlugin \
    SallocDefaultCommand SbcastParameters SchedulerAuth SchedulerParameters SchedulerPort SchedulerRootFilter \
    SchedulerTimeSlice SchedulerType ScronParameters SelectType SelectTypeParameters SlurmctldAddr SlurmctldDebug \
    SlurmctldHost SlurmctldLogFile SlurmctldParameters SlurmctldPidFile SlurmctldPlugstack SlurmctldPort \
    SlurmctldPrimaryOffProg SlurmctldPrimaryOnProg SlurmctldSyslogDebug SlurmctldTimeout SlurmdDebug SlurmdLogFile \
    SlurmdParameters SlurmdPidFile SlurmdPlugstack SlurmdPort SlurmdSpoolDir SlurmdSyslogDebug SlurmdTimeout \
    SlurmdUser SlurmSchedLogFile SlurmSchedLogLevel SlurmUser SrunEpilog SrunPortRange SrunProlog \
    StateSaveLocation SuspendExcNodes SuspendExcParts SuspendExcStates SuspendProgram SuspendRate SuspendTime \
    SuspendTimeout SwitchParameters SwitchType TaskEpilog TaskPlugin TaskPluginParam TaskProlog TCPTimeout \
    TLSParameters TLSType TmpFS TopologyParam TopologyPlugin TrackWCKey TreeWidth UnkillableStepProgram \
    UnkillableStepTimeout UrlParserType UsePAM VSizeFactor WaitTime X11Parameters";

/// A line that begins with one of these describes the thing that it names.
const SUBJECT_KEYS: &str = "NodeName PartitionName ReservationName NodeSet DownNodes FrontendName";

pub(super) fn is_global_key(key: &str) -> bool {
    is_among(key, GLOBAL_KEYS)
}

pub(super) fn is_subject_key(key: &str) -> bool {
    is_among(key, SUBJECT_KEYS)
}

pub(super) fn is_among(key: &str, keys: &str) -> bool {
    keys.split(' ').any(|known| known.eq_ignore_ascii_case(key))
}

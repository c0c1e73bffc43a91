// Written by `assent types`. Run it again after publishing a flow.

export interface Flows {
  /** Leave */
  leave: {
    start: {
      /** Days */
      days: number;
      /** Reason */
      reason?: string | null;
    };
    form: {
      /** Days */
      days?: number;
      /** Reason */
      reason?: string;
    };
  };
}

<?xml version="1.0" encoding="utf-8"?>
<annotations>
  <version>1.1</version>
  <meta>
    <task>
      <name></name>
      <size>41</size>
      <mode>interpolation</mode>
      <overlap>0</overlap>
      <start_frame>0</start_frame>
      <stop_frame>40</stop_frame>
      <frame_filter></frame_filter>
      <labels>
        <label>
          <name>crate</name>
          <color>#00b8ff</color>
          <type>rectangle</type>
          <attributes>
            <attribute>
              <name>state</name>
              <mutable>True</mutable>
              <input_type>select</input_type>
              <default_value>closed</default_value>
              <values>closed
open</values>
            </attribute>
          </attributes>
        </label>
      </labels>
      <original_size>
        <width>160</width>
        <height>96</height>
      </original_size>
    </task>
  </meta>
  <track id="0" label="crate" source="manual">
    <box frame="0" keyframe="1" outside="0" occluded="0" xtl="10.0" ytl="30.0" xbr="30.0" ybr="50.0" z_order="0">
      <attribute name="state">closed</attribute>
    </box>
    <box frame="8" keyframe="1" outside="0" occluded="0" xtl="34.0" ytl="30.0" xbr="54.0" ybr="50.0" z_order="0">
      <attribute name="state">open</attribute>
    </box>
    <box frame="14" keyframe="1" outside="0" occluded="1" xtl="52.0" ytl="30.0" xbr="72.0" ybr="50.0" z_order="0">
      <attribute name="state">open</attribute>
    </box>
    <box frame="19" keyframe="1" outside="0" occluded="1" xtl="67.0" ytl="30.0" xbr="87.0" ybr="50.0" z_order="0">
      <attribute name="state">open</attribute>
    </box>
    <box frame="20" keyframe="1" outside="1" occluded="1" xtl="67.0" ytl="30.0" xbr="87.0" ybr="50.0" z_order="0">
      <attribute name="state">open</attribute>
    </box>
    <box frame="27" keyframe="1" outside="0" occluded="1" xtl="91.0" ytl="30.0" xbr="111.0" ybr="50.0" z_order="0">
      <attribute name="state">open</attribute>
    </box>
    <box frame="33" keyframe="1" outside="0" occluded="0" xtl="109.0" ytl="30.0" xbr="129.0" ybr="50.0" z_order="0">
      <attribute name="state">open</attribute>
    </box>
    <box frame="40" keyframe="1" outside="0" occluded="0" xtl="130.0" ytl="30.0" xbr="150.0" ybr="50.0" z_order="0">
      <attribute name="state">open</attribute>
    </box>
  </track>
</annotations>

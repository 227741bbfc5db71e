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
    <box frame="1" keyframe="1" outside="0" occluded="0" xtl="13.0" ytl="30.0" xbr="33.0" ybr="50.0" z_order="0">
      <attribute name="state">closed</attribute>
    </box>
    <box frame="2" keyframe="1" outside="0" occluded="0" xtl="16.0" ytl="30.0" xbr="36.0" ybr="50.0" z_order="0">
      <attribute name="state">closed</attribute>
    </box>
    <box frame="3" keyframe="1" outside="0" occluded="0" xtl="19.0" ytl="30.0" xbr="39.0" ybr="50.0" z_order="0">
      <attribute name="state">closed</attribute>
    </box>
    <box frame="4" keyframe="1" outside="0" occluded="0" xtl="22.0" ytl="30.0" xbr="42.0" ybr="50.0" z_order="0">
      <attribute name="state">closed</attribute>
    </box>
    <box frame="5" keyframe="1" outside="0" occluded="0" xtl="25.0" ytl="30.0" xbr="45.0" ybr="50.0" z_order="0">
      <attribute name="state">closed</attribute>
    </box>
    <box frame="6" keyframe="1" outside="0" occluded="0" xtl="28.0" ytl="30.0" xbr="48.0" ybr="50.0" z_order="0">
      <attribute name="state">closed</attribute>
    </box>
    <box frame="7" keyframe="1" outside="0" occluded="0" xtl="31.0" ytl="30.0" xbr="51.0" ybr="50.0" z_order="0">
      <attribute name="state">closed</attribute>
    </box>
    <box frame="8" keyframe="1" outside="0" occluded="0" xtl="34.0" ytl="30.0" xbr="54.0" ybr="50.0" z_order="0">
      <attribute name="state">open</attribute>
    </box>
    <box frame="9" keyframe="1" outside="0" occluded="0" xtl="37.0" ytl="30.0" xbr="57.0" ybr="50.0" z_order="0">
      <attribute name="state">open</attribute>
    </box>
    <box frame="10" keyframe="1" outside="0" occluded="0" xtl="40.0" ytl="30.0" xbr="60.0" ybr="50.0" z_order="0">
      <attribute name="state">open</attribute>
    </box>
    <box frame="11" keyframe="1" outside="0" occluded="0" xtl="43.0" ytl="30.0" xbr="63.0" ybr="50.0" z_order="0">
      <attribute name="state">open</attribute>
    </box>
    <box frame="12" keyframe="1" outside="0" occluded="0" xtl="46.0" ytl="30.0" xbr="66.0" ybr="50.0" z_order="0">
      <attribute name="state">open</attribute>
    </box>
    <box frame="13" keyframe="1" outside="0" occluded="0" xtl="49.0" ytl="30.0" xbr="69.0" ybr="50.0" z_order="0">
      <attribute name="state">open</attribute>
    </box>
    <box frame="14" keyframe="1" outside="0" occluded="1" xtl="52.0" ytl="30.0" xbr="72.0" ybr="50.0" z_order="0">
      <attribute name="state">open</attribute>
    </box>
    <box frame="15" keyframe="1" outside="0" occluded="1" xtl="55.0" ytl="30.0" xbr="75.0" ybr="50.0" z_order="0">
      <attribute name="state">open</attribute>
    </box>
    <box frame="16" keyframe="1" outside="0" occluded="1" xtl="58.0" ytl="30.0" xbr="78.0" ybr="50.0" z_order="0">
      <attribute name="state">open</attribute>
    </box>
    <box frame="17" keyframe="1" outside="0" occluded="1" xtl="61.0" ytl="30.0" xbr="81.0" ybr="50.0" z_order="0">
      <attribute name="state">open</attribute>
    </box>
    <box frame="18" keyframe="1" outside="0" occluded="1" xtl="64.0" ytl="30.0" xbr="84.0" ybr="50.0" z_order="0">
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
    <box frame="28" keyframe="1" outside="0" occluded="1" xtl="94.0" ytl="30.0" xbr="114.0" ybr="50.0" z_order="0">
      <attribute name="state">open</attribute>
    </box>
    <box frame="29" keyframe="1" outside="0" occluded="1" xtl="97.0" ytl="30.0" xbr="117.0" ybr="50.0" z_order="0">
      <attribute name="state">open</attribute>
    </box>
    <box frame="30" keyframe="1" outside="0" occluded="1" xtl="100.0" ytl="30.0" xbr="120.0" ybr="50.0" z_order="0">
      <attribute name="state">open</attribute>
    </box>
    <box frame="31" keyframe="1" outside="0" occluded="1" xtl="103.0" ytl="30.0" xbr="123.0" ybr="50.0" z_order="0">
      <attribute name="state">open</attribute>
    </box>
    <box frame="32" keyframe="1" outside="0" occluded="1" xtl="106.0" ytl="30.0" xbr="126.0" ybr="50.0" z_order="0">
      <attribute name="state">open</attribute>
    </box>
    <box frame="33" keyframe="1" outside="0" occluded="0" xtl="109.0" ytl="30.0" xbr="129.0" ybr="50.0" z_order="0">
      <attribute name="state">open</attribute>
    </box>
    <box frame="34" keyframe="1" outside="0" occluded="0" xtl="112.0" ytl="30.0" xbr="132.0" ybr="50.0" z_order="0">
      <attribute name="state">open</attribute>
    </box>
    <box frame="35" keyframe="1" outside="0" occluded="0" xtl="115.0" ytl="30.0" xbr="135.0" ybr="50.0" z_order="0">
      <attribute name="state">open</attribute>
    </box>
    <box frame="36" keyframe="1" outside="0" occluded="0" xtl="118.0" ytl="30.0" xbr="138.0" ybr="50.0" z_order="0">
      <attribute name="state">open</attribute>
    </box>
    <box frame="37" keyframe="1" outside="0" occluded="0" xtl="121.0" ytl="30.0" xbr="141.0" ybr="50.0" z_order="0">
      <attribute name="state">open</attribute>
    </box>
    <box frame="38" keyframe="1" outside="0" occluded="0" xtl="124.0" ytl="30.0" xbr="144.0" ybr="50.0" z_order="0">
      <attribute name="state">open</attribute>
    </box>
    <box frame="39" keyframe="1" outside="0" occluded="0" xtl="127.0" ytl="30.0" xbr="147.0" ybr="50.0" z_order="0">
      <attribute name="state">open</attribute>
    </box>
    <box frame="40" keyframe="1" outside="0" occluded="0" xtl="130.0" ytl="30.0" xbr="150.0" ybr="50.0" z_order="0">
      <attribute name="state">open</attribute>
    </box>
  </track>
</annotations>
